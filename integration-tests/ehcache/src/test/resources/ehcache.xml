<?xml version="1.0" encoding="UTF-8"?>
<config xmlns="http://www.ehcache.org/v3" xmlns:jsr107="http://www.ehcache.org/v3/jsr107">
  <service>
    <jsr107:defaults default-template="regions"/>
  </service>

  <cache-template name="regions">
    <key-type copier="org.ehcache.impl.copy.IdentityCopier">java.lang.Object</key-type>
    <value-type copier="org.ehcache.impl.copy.IdentityCopier">java.lang.Object</value-type>
    <expiry><ttl unit="hours">1</ttl></expiry>
    <heap>2</heap>
  </cache-template>

  <cache alias="books">
    <expiry><ttl unit="minutes">10</ttl></expiry>
    <heap unit="entries">5</heap>
  </cache>

  <cache alias="counters">
    <key-type>java.lang.String</key-type>
    <expiry><tti unit="minutes">30</tti></expiry>
    <heap>100</heap>
  </cache>
</config>
