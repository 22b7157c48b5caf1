<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.cuckooclock</groupId>
    <artifactId>cuckooclock-integration-tests</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>cuckooclock-hibernate-suite</artifactId>
  <packaging>pom</packaging>

  <name>CuckooClock Hibernate suite</name>
  <description>One set of tests. Each child module runs it on a line of Hibernate.</description>

  <properties>
    <hibernate.version>${hibernate7.version}</hibernate.version>
    <suite.directory>${project.basedir}/../hibernate-suite/src/test</suite.directory>
    <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.util.logging.config.file=target/test-classes/logging.properties</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.cuckooclock</groupId>
      <artifactId>cuckooclock</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.cuckooclock</groupId>
      <artifactId>cuckooclock-test-support</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.hibernate.orm</groupId>
      <artifactId>hibernate-core</artifactId>
      <version>${hibernate.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.hibernate.orm</groupId>
      <artifactId>hibernate-jcache</artifactId>
      <version>${hibernate.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.23.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <testSourceDirectory>${suite.directory}/java</testSourceDirectory>
    <testResources>
      <testResource>
        <directory>${suite.directory}/resources</directory>
      </testResource>
    </testResources>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <configuration>
            <skipIfEmpty>true</skipIfEmpty>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <executions>
            <execution>
              <id>default-test</id>
              <configuration>
                <argLine>${argLine} -Xmx1g</argLine>
                <excludedGroups>small-heap</excludedGroups>
              </configuration>
            </execution>
            <!-- Less heap than the rows would take, and no garbage after a full collection. -->
            <execution>
              <id>small-heap</id>
              <goals>
                <goal>test</goal>
              </goals>
              <configuration>
                <argLine>${argLine} -Xmx160m -XX:MarkSweepDeadRatio=0 -Dh2.objectCache=false</argLine>
                <groups>small-heap</groups>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
