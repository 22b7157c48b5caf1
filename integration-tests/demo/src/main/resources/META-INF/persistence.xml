<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.2">
  <persistence-unit name="library">
    <class>io.cuckooclock.demo.library.Author</class>
    <class>io.cuckooclock.demo.library.Book</class>

    <properties>
      <!-- The cache. Hibernate finds CuckooClock, which finds cuckooclock.properties. -->
      <property name="hibernate.cache.region.factory_class" value="jcache"/>
      <property name="hibernate.javax.cache.missing_cache_strategy" value="create"/>
      <property name="hibernate.cache.use_query_cache" value="true"/>

      <!-- The database. -->
      <property name="jakarta.persistence.jdbc.url" value="jdbc:h2:mem:library"/>
      <property name="jakarta.persistence.schema-generation.database.action" value="create"/>

      <!-- Only so that the demo can count statements and hits. -->
      <property name="hibernate.generate_statistics" value="true"/>
    </properties>
  </persistence-unit>
</persistence>
