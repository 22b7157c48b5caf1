<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.cuckooclock</groupId>
    <artifactId>cuckooclock-hibernate-suite</artifactId>
    <version>0.2.0</version>
    <relativePath>../hibernate-suite</relativePath>
  </parent>

  <artifactId>cuckooclock-hibernate-7</artifactId>
  <name>CuckooClock on Hibernate 7</name>

  <properties>
    <hibernate.version>${hibernate7.version}</hibernate.version>
  </properties>
</project>
