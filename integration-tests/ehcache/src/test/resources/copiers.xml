<config xmlns="http://www.ehcache.org/v3">
  <default-copiers>
    <copier type="java.lang.Object">org.ehcache.impl.copy.IdentityCopier</copier>
    <copier type="java.io.Serializable">org.ehcache.impl.copy.SerializingCopier</copier>
  </default-copiers>

  <cache alias="untyped"><heap>1</heap></cache>
  <cache alias="by its type"><value-type>java.io.Serializable</value-type><heap>1</heap></cache>
  <cache alias="not by a supertype"><value-type>byte[]</value-type><heap>1</heap></cache>
  <cache alias="by its own copier">
    <value-type copier="org.ehcache.impl.copy.IdentityCopier">java.io.Serializable</value-type>
    <heap>1</heap>
  </cache>
</config>
