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

  <artifactId>cuckooclock-demo</artifactId>
  <name>CuckooClock demo</name>
  <description>A lending library on Hibernate and H2, run without and with the cache.</description>

  <dependencies>
    <dependency>
      <groupId>io.cuckooclock</groupId>
      <artifactId>cuckooclock</artifactId>
      <version>0.2.0</version>
    </dependency>
    <dependency>
      <groupId>org.hibernate.orm</groupId>
      <artifactId>hibernate-jcache</artifactId>
      <version>${hibernate.version}</version>
    </dependency>
    <dependency>
      <groupId>org.hibernate.orm</groupId>
      <artifactId>hibernate-core</artifactId>
      <version>${hibernate.version}</version>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <properties>
    <hibernate.version>${hibernate7.version}</hibernate.version>

    <!--
      Only for measuring. The quick compiler alone is done after a short warm-up, so both runs get the
      same code; and a full collection leaves no garbage, nor values that H2 has pooled.
    -->
    <argLine>-XX:TieredStopAtLevel=1 -Xms512m -Xmx512m -XX:+UseSerialGC -XX:MarkSweepDeadRatio=0 -Dh2.objectCache=false</argLine>
  </properties>

  <profiles>
    <profile>
      <id>demo</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <commandlineArgs>${argLine} -classpath %classpath io.cuckooclock.demo.Demo</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
