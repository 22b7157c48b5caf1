package io.cuckooclock.internal.objects;

import static io.cuckooclock.internal.objects.Treatment.IMMUTABLE;
import static io.cuckooclock.internal.objects.Treatment.ORDINARY;

import java.io.Externalizable;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.stream.Stream;

/**
 * What reflection cannot tell about classes, as one table. It goes by name, so no library has to be
 * present, and each may live in any class loader.
 *
 * <p>A rule for {@code a.Type} holds for its subtypes too, and one for {@code =a.Type} for that
 * class alone, as a subclass may add state. {@code a.Type#field} names a field of an immutable
 * class that refers to something which all instances share.
 */
final class Rules {
  static final String STANDARD =
      """
      SHARED    java.lang.Class java.lang.ClassLoader java.lang.Enum java.lang.Module
      SHARED    java.lang.ModuleLayer java.lang.Package java.lang.System$Logger java.lang.Thread
      SHARED    java.lang.ThreadGroup java.lang.ThreadLocal java.lang.reflect.AccessibleObject
      SHARED    java.lang.invoke.MethodHandle java.lang.invoke.VarHandle java.nio.charset.Charset
      SHARED    java.nio.file.FileSystem java.security.ProtectionDomain java.text.Collator
      SHARED    java.time.Clock java.time.ZoneOffset java.time.chrono.Chronology
      SHARED    java.time.format.DateTimeFormatter java.time.zone.ZoneRules java.util.Currency
      SHARED    java.util.Locale java.util.concurrent.ExecutorService java.util.logging.Logger
      SHARED    javax.cache.Cache javax.cache.CacheManager javax.cache.spi.CachingProvider
      SHARED    javax.sql.DataSource
      // A reference is kept because a copy could not be cleared with it.
      IMMUTABLE java.lang.ref.Reference
      IMMUTABLE java.net.InetAddress java.nio.file.Path =java.lang.Boolean
      IMMUTABLE =java.lang.Byte =java.lang.Character =java.lang.Double =java.lang.Float
      IMMUTABLE =java.lang.Integer =java.lang.Long =java.lang.Short =java.lang.StackTraceElement
      IMMUTABLE =java.lang.String =java.math.BigDecimal =java.math.BigInteger =java.math.MathContext
      IMMUTABLE =java.net.InetSocketAddress =java.net.URI =java.net.URL =java.io.File
      IMMUTABLE =java.nio.file.attribute.FileTime =java.util.OptionalDouble =java.util.OptionalInt
      IMMUTABLE =java.util.OptionalLong =java.util.UUID =java.util.regex.Pattern

      // Its readObject only restores the hash, and its arguments need not be serializable.
      REBUILT   org.springframework.cache.interceptor.SimpleKey
      // Each of these leads to the whole application.
      SHARED    org.springframework.beans.factory.BeanFactory jakarta.persistence.EntityManager
      SHARED    jakarta.persistence.EntityManagerFactory org.slf4j.Logger
      SHARED    org.apache.commons.logging.Log org.apache.logging.log4j.Logger

      // Hibernate takes an entity's state apart before a put and rebuilds it after a get, and a
      // reference entry has to keep its instance. A query's results are absent on purpose: they
      // hold the very arrays, dates and maps that the application was given.
      IMMUTABLE org.hibernate.cache.internal.BasicCacheKeyImplementation
      IMMUTABLE org.hibernate.cache.internal.CacheKeyImplementation
      IMMUTABLE org.hibernate.cache.internal.NaturalIdCacheKey org.hibernate.cache.spi.QueryKey
      IMMUTABLE org.hibernate.cache.spi.entry.StandardCacheEntryImpl
      IMMUTABLE org.hibernate.cache.spi.entry.CollectionCacheEntry
      IMMUTABLE org.hibernate.cache.spi.entry.ReferenceCacheEntryImpl
      IMMUTABLE org.hibernate.cache.spi.support.AbstractReadWriteAccess$Item
      // A lock does change, but every change is followed by a put.
      IMMUTABLE org.hibernate.cache.spi.access.SoftLock
      // The mapping and the sessions, which query results, proxies and collections point at.
      SHARED    org.hibernate.type.Type org.hibernate.type.descriptor.java.JavaType
      SHARED    org.hibernate.type.descriptor.jdbc.JdbcType
      SHARED    org.hibernate.metamodel.mapping.JdbcMapping org.hibernate.SessionFactory
      SHARED    org.hibernate.persister.entity.EntityPersister
      SHARED    org.hibernate.persister.collection.CollectionPersister
      SHARED    org.hibernate.engine.spi.SharedSessionContractImplementor
      // Names from the mapping, and the region's own id: one object serves every row of a region.
      SHARED    org.hibernate.cache.internal.BasicCacheKeyImplementation#entityOrRoleName
      SHARED    org.hibernate.cache.internal.CacheKeyImplementation#entityOrRoleName
      SHARED    org.hibernate.cache.internal.NaturalIdCacheKey#entityName
      SHARED    org.hibernate.cache.spi.entry.StandardCacheEntryImpl#subclass
      SHARED    org.hibernate.cache.spi.support.AbstractReadWriteAccess$SoftLockImpl#sourceUuid
      """;

  private final Map<String, Treatment> table = new HashMap<>();

  /** Each row is a treatment and its names, or a comment. */
  Rules(Stream<String> rows) {
    for (String row : rows.filter(row -> !row.isEmpty() && !row.startsWith("//")).toList()) {
      StringTokenizer words = new StringTokenizer(row);
      Treatment treatment = Treatment.valueOf(words.nextToken());
      while (words.hasMoreTokens()) {
        table.put(words.nextToken(), treatment);
      }
    }
  }

  /** Returns the strongest treatment that a rule gives the class. */
  Treatment of(Class<?> type) {
    Treatment exact = isTime(type) ? IMMUTABLE : table.getOrDefault("=" + type.getName(), ORDINARY);
    return stronger(exact, inherited(type));
  }

  boolean isShared(Field field) {
    return table.containsKey(field.getDeclaringClass().getName() + "#" + field.getName());
  }

  private Treatment inherited(Class<?> type) {
    Treatment treatment = table.getOrDefault(type.getName(), ORDINARY);
    if (type.getSuperclass() != null) {
      treatment = stronger(treatment, inherited(type.getSuperclass()));
    }
    for (Class<?> implemented : type.getInterfaces()) {
      treatment = stronger(treatment, inherited(implemented));
    }
    return treatment;
  }

  private static Treatment stronger(Treatment first, Treatment second) {
    return first.compareTo(second) >= 0 ? first : second;
  }

  /** These packages hold nothing mutable but their exception and their serial form. */
  private static boolean isTime(Class<?> type) {
    String home = type.getPackageName();
    return (home.equals("java.time") || home.equals("java.time.chrono"))
        && !type.isArray()
        && !Throwable.class.isAssignableFrom(type)
        && !Externalizable.class.isAssignableFrom(type);
  }
}
