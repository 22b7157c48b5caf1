<e:config xmlns:e="http://www.ehcache.org/v3" xmlns="http://www.ehcache.org/v3/jsr107">
  <e:service>
    <defaults default-template="usual" enable-management="true" enable-statistics="false">
      <cache name="created.empty" template="empty"/>
      <cache name="created.shared" template="shared"/>
      <cache name="created.keys" template="keys"/>
      <cache name="created.typed" template="typed"/>
      <cache name="declared" template="shared"/>
    </defaults>
  </e:service>

  <e:cache-template name="usual">
    <e:expiry><e:ttl unit="minutes">2</e:ttl></e:expiry>
    <e:heap>40</e:heap>
    <mbeans enable-statistics="true"/>
  </e:cache-template>
  <e:cache-template name="empty"/>
  <e:cache-template name="shared">
    <e:value-type copier="org.ehcache.impl.copy.IdentityCopier">java.lang.Object</e:value-type>
    <e:expiry><e:none/></e:expiry>
    <e:heap>41</e:heap>
  </e:cache-template>
  <e:cache-template name="keys">
    <e:key-type copier="org.ehcache.impl.copy.IdentityCopier">java.lang.Object</e:key-type>
  </e:cache-template>
  <e:cache-template name="typed">
    <e:key-type>java.lang.CharSequence</e:key-type>
  </e:cache-template>

  <e:cache alias="declared"><e:heap>42</e:heap></e:cache>
</e:config>
