<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, because an import would hand the parent's JUnit and cache-api to users. -->
  <groupId>io.cuckooclock</groupId>
  <artifactId>cuckooclock-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <name>CuckooClock BOM</name>
  <description>Keeps CuckooClock's artifacts at one version.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.cuckooclock</groupId>
        <artifactId>cuckooclock</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.cuckooclock</groupId>
        <artifactId>cuckooclock-micrometer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.cuckooclock</groupId>
        <artifactId>cuckooclock-spring-boot</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.cuckooclock</groupId>
        <artifactId>cuckooclock-valkey</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
