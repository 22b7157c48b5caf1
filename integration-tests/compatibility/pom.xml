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

  <artifactId>cuckooclock-compatibility</artifactId>
  <name>CuckooClock against its release</name>
  <description>Compiled by every build, and run by .ci/compatibility.</description>

  <dependencies>
    <dependency>
      <groupId>io.cuckooclock</groupId>
      <artifactId>cuckooclock-spring-boot</artifactId>
      <version>0.2.0</version>
    </dependency>
    <dependency>
      <groupId>io.cuckooclock</groupId>
      <artifactId>cuckooclock-valkey</artifactId>
      <version>${project.version}</version>
    </dependency>

    <dependency>
      <groupId>io.cuckooclock</groupId>
      <artifactId>cuckooclock-test-support</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.github.siom79.japicmp</groupId>
      <artifactId>japicmp</artifactId>
      <version>0.27.0</version>
      <scope>test</scope>
      <!-- Only for its XML report, and they would displace the newer JAXB that Hibernate needs. -->
      <exclusions>
        <exclusion>
          <groupId>jakarta.xml.bind</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.glassfish.jaxb</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <version>${micrometer.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.hibernate.orm</groupId>
      <artifactId>hibernate-core</artifactId>
      <version>${hibernate7.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Given the release's jars, these tests run even where maven.test.skip skips all others. -->
    <profile>
      <id>compatibility</id>
      <activation>
        <property>
          <name>released.jars</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <skip>false</skip>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <skip>false</skip>
              <failIfNoTests>true</failIfNoTests>
              <includes>
                <include>**/*IT.java</include>
              </includes>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
