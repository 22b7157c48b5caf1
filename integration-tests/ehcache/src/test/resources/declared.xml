<config xmlns="http://www.ehcache.org/v3" xmlns:jsr107="http://www.ehcache.org/v3/jsr107">
  <persistence directory="${test.directory}"/>
  <thread-pools><thread-pool alias="pool" default="true" min-size="1" max-size="2"/></thread-pools>

  <cache alias="before its template" uses-template="long-form"/>
  <cache-template name="long-form">
    <key-type>java.lang.String</key-type>
    <expiry><tti unit="minutes">5</tti></expiry>
    <resources><heap>10</heap></resources>
    <jsr107:mbeans enable-management="true" enable-statistics="false"/>
  </cache-template>
  <cache-template name="short-form">
    <value-type copier="org.ehcache.impl.copy.SerializingCopier">byte[]</value-type>
    <heap>20</heap>
  </cache-template>

  <cache alias="own heap" uses-template="long-form"><heap>1</heap></cache>
  <cache alias="own resources" uses-template="long-form"><resources><heap>2</heap></resources></cache>
  <cache alias="resources under a short form" uses-template="short-form"><resources><heap>3</heap></resources></cache>
  <cache alias="own expiry" uses-template="long-form"><expiry><none/></expiry></cache>
  <cache alias="own mbeans" uses-template="long-form"><jsr107:mbeans enable-statistics="true"/></cache>
  <cache alias="own type drops the copier" uses-template="short-form"><value-type>java.io.Serializable</value-type></cache>

  <cache alias="seconds"><expiry><ttl>90</ttl></expiry><heap>+007</heap></cache>
  <cache alias="nanos"><expiry><ttl unit="nanos">60000000000</ttl></expiry><heap unit="B">100000</heap></cache>
  <cache alias="micros"><expiry><tti unit="micros">60000000</tti></expiry><heap unit="kB">100</heap></cache>
  <cache alias="millis"><expiry><ttl unit="millis">60500</ttl></expiry><heap unit="MB">1</heap></cache>
  <cache alias="hours"><expiry><ttl unit="hours">25</ttl></expiry><heap>9223372036854775807</heap></cache>
  <cache alias="days"><expiry><tti unit="days">400</tti></expiry><heap>1</heap></cache>
  <cache alias="properties"><expiry><ttl> ${test.number} </ttl></expiry><heap>${test.number}</heap></cache>

  <!-- Ehcache cannot make an MBean's name of a star. -->
  <cache-template name="no-mbeans"><jsr107:mbeans enable-statistics="false"/></cache-template>
  <cache alias="*" uses-template="no-mbeans"><expiry><ttl>100</ttl></expiry><heap>31</heap></cache>
  <cache alias="o*, ${test.number}" uses-template="no-mbeans"><heap>32</heap></cache>
  <cache alias=" 'a.b' "><heap>33</heap></cache>

  <cache alias="array"><key-type>java.util.Map.Entry</key-type><value-type>[Ljava.lang.String;</value-type><heap>1</heap></cache>
  <cache alias="matrix"><key-type>java.lang.Long</key-type><value-type>int[][]</value-type><heap>1</heap></cache>

  <cache alias="off the heap"><resources><heap>1</heap><offheap unit="MB">1</offheap></resources></cache>
  <cache alias="on disk">
    <resources><heap>1</heap><disk unit="MB" persistent="false">1</disk></resources>
    <disk-store-settings writer-concurrency="2"/>
  </cache>
</config>
