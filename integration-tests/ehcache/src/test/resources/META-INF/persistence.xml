<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <persistence-unit name="library">
    <class>io.cuckooclock.ehcache.application.Book</class>
    <properties>
      <property name="jakarta.persistence.jdbc.url" value="jdbc:h2:mem:library"/>
      <property name="hibernate.hbm2ddl.auto" value="create-only"/>
      <property name="hibernate.generate_statistics" value="true"/>
      <property name="hibernate.cache.region.factory_class" value="jcache"/>
      <property name="hibernate.cache.use_query_cache" value="true"/>
      <property name="hibernate.javax.cache.uri" value="ehcache.xml"/>
    </properties>
  </persistence-unit>
</persistence>
