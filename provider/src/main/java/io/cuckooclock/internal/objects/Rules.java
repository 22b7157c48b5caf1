package io.cuckooclock.internal.objects;

import static io.cuckooclock.internal.objects.Treatment.IMMUTABLE;
import static io.cuckooclock.internal.objects.Treatment.ORDINARY;
import static io.cuckooclock.internal.objects.Treatment.SHARED;

import java.io.Externalizable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What reflection cannot tell about classes, as one table. It goes by name, so no library has to be
 * present, and each may live in any class loader.
 *
 * <p>A row is a {@link Treatment} and the names that get it:
 *
 * <ul>
 *   <li>{@code a.Type} holds for its subtypes too, and {@code =a.Type} for that class alone, as a
 *       subclass may add state;
 *   <li>{@code a.Type#field} is one field, and {@code #field} is that field in any class;
 *   <li>{@code a.Type::method} also names the method that shows an unmodifiable type's contents.
 * </ul>
 */
final class Rules {
  static final String STANDARD =
      """
      SHARED    java.lang.Class java.lang.ClassLoader java.lang.Enum java.lang.Module
      SHARED    java.lang.ModuleLayer java.lang.Package java.lang.System$Logger java.lang.Thread
      SHARED    java.lang.ThreadGroup java.lang.invoke.MethodHandle java.lang.invoke.VarHandle
      SHARED    java.nio.charset.Charset java.nio.file.FileSystem java.security.ProtectionDomain
      SHARED    java.time.chrono.Chronology java.util.Currency java.util.logging.Logger
      SHARED    java.util.concurrent.ExecutorService javax.sql.DataSource
      SHARED    javax.cache.Cache javax.cache.CacheManager javax.cache.spi.CachingProvider
      REUSED    java.lang.ThreadLocal java.lang.reflect.AccessibleObject java.text.Collator
      REUSED    java.time.Clock java.time.ZoneOffset java.time.format.DateTimeFormatter
      REUSED    java.time.zone.ZoneRules java.util.Locale java.lang.reflect.Type
      LIVE      java.util.concurrent.atomic.AtomicBoolean java.util.concurrent.atomic.AtomicInteger
      LIVE      java.util.concurrent.atomic.AtomicLong java.util.concurrent.atomic.AtomicReference
      LIVE      java.util.concurrent.atomic.AtomicIntegerArray java.util.concurrent.atomic.Striped64
      LIVE      java.util.concurrent.atomic.AtomicLongArray java.util.concurrent.Semaphore
      LIVE      java.util.concurrent.atomic.AtomicReferenceArray
      LIVE      =java.util.concurrent.locks.ReentrantLock java.util.concurrent.locks.ReadWriteLock
      LIVE      java.util.concurrent.locks.StampedLock
      IMMUTABLE java.lang.ref.PhantomReference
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
      IMMUTABLE io.cuckooclock.internal.hibernate.UnitKey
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
      // A proxy's serial form leaves its session behind.
      SERIALIZED org.hibernate.proxy.HibernateProxy
      // The copy of an enhanced entity is detached, but still knows what it has not loaded.
      DROPPED   #$$_hibernate_entityEntryHolder #$$_hibernate_instanceId
      DROPPED   #$$_hibernate_previousManagedEntity #$$_hibernate_nextManagedEntity
      DROPPED   org.hibernate.bytecode.enhance.spi.interceptor.AbstractInterceptor#session
      DROPPED   org.hibernate.bytecode.enhance.spi.interceptor.SessionAssociationMarkers#session
      STRUCTURAL #$$_hibernate_attributeInterceptor
      REUSED    org.hibernate.bytecode.enhance.spi.interceptor.LazyAttributeLoadingInterceptor$EntityRelatedState
      REUSED    org.hibernate.bytecode.enhance.spi.interceptor.EnhancementAsProxyLazinessInterceptor$EntityRelatedState
      // A tuple finds its columns by the identity of the query's own nodes, which lead to the model.
      REUSED    org.hibernate.sql.results.internal.TupleMetadata jakarta.persistence.TupleElement
      SHARED    jakarta.persistence.criteria.CriteriaBuilder jakarta.persistence.metamodel.Metamodel
      SHARED    jakarta.persistence.metamodel.Type jakarta.persistence.metamodel.Attribute
      SHARED    org.hibernate.query.sqm.SqmPathSource org.hibernate.type.spi.TypeConfiguration
      SHARED    org.hibernate.query.sqm.function.SqmFunctionDescriptor

      // A projection is a proxy around its row, and around the machinery that converts it.
      SHARED    org.springframework.data.projection.ProjectionFactory
      SHARED    org.springframework.core.convert.ConversionService
      SHARED    org.springframework.beans.CachedIntrospectionResults
      REUSED    org.springframework.expression.Expression
      REUSED    org.springframework.data.projection.DefaultMethodInvokingMethodInterceptor
      REUSED    org.springframework.core.convert.TypeDescriptor org.springframework.core.ResolvableType
      REUSED    org.springframework.util.MimeType

      // Jackson's serial form is JSON text, which forgets the types of numbers.
      STRUCTURAL com.fasterxml.jackson.databind.JsonNode tools.jackson.databind.JsonNode
      IMMUTABLE com.fasterxml.jackson.databind.node.NumericNode tools.jackson.databind.node.NumericNode
      SHARED    com.fasterxml.jackson.databind.node.ContainerNode#_nodeFactory
      SHARED    tools.jackson.databind.node.ContainerNode#_nodeFactory

      IMMUTABLE com.google.protobuf.MessageLite com.google.protobuf.ByteString
      INTERNED  com.google.protobuf.Descriptors$GenericDescriptor
      SHARED    com.google.protobuf.MapField#converter com.google.protobuf.MapEntry#metadata
      REUSED    org.apache.avro.Schema
      SHARED    org.apache.avro.JsonProperties#reserved

      UNMODIFIABLE com.google.common.collect.ImmutableCollection com.google.common.collect.ImmutableMap
      UNMODIFIABLE com.google.common.collect.ImmutableMultiset::elementSet
      UNMODIFIABLE com.google.common.collect.ImmutableMultimap::asMap
      UNMODIFIABLE com.google.common.collect.ImmutableTable::rowMap
      UNMODIFIABLE com.google.common.collect.ImmutableRangeSet::asRanges
      UNMODIFIABLE com.google.common.collect.ImmutableRangeMap::asMapOfRanges
      UNMODIFIABLE com.google.common.collect.Range com.google.common.collect.Cut
      UNMODIFIABLE com.google.common.collect.ImmutableEntry
      IMMUTABLE com.google.common.collect.ContiguousSet com.google.common.hash.HashCode
      IMMUTABLE com.google.common.primitives.ImmutableIntArray com.google.common.net.MediaType
      IMMUTABLE com.google.common.primitives.ImmutableLongArray
      IMMUTABLE com.google.common.primitives.ImmutableDoubleArray
      LIVE      com.google.common.util.concurrent.RateLimiter

      INTERNED  org.joda.time.Chronology org.joda.time.DateTimeZone org.joda.time.PeriodType
      IMMUTABLE org.joda.time.DateTime org.joda.time.Instant org.joda.time.base.BaseLocal
      IMMUTABLE org.joda.time.base.BasePartial org.joda.time.Duration org.joda.time.Interval
      IMMUTABLE org.joda.time.Period org.joda.time.base.BaseSingleFieldPeriod
      REUSED    javax.money.CurrencyUnit javax.money.AbstractContext
      """;

  private final Map<String, Treatment> table = new HashMap<>();
  private final Map<String, String> contentMethods = new HashMap<>();
  private final Predicate<String> shared;
  private final Predicate<String> immutable;

  /** Each row is a treatment and its names, or a comment. */
  Rules(Stream<String> rows) {
    this(rows, name -> false, name -> false);
  }

  /** Adds the user's rules, which match the names of classes. */
  Rules(Stream<String> rows, Predicate<String> shared, Predicate<String> immutable) {
    this.shared = shared;
    this.immutable = immutable;
    for (String row : rows.filter(row -> !row.isEmpty() && !row.startsWith("//")).toList()) {
      StringTokenizer words = new StringTokenizer(row);
      Treatment treatment = Treatment.valueOf(words.nextToken());
      while (words.hasMoreTokens()) {
        String name = words.nextToken();
        int colons = name.indexOf("::");
        if (colons >= 0) {
          contentMethods.put(name.substring(0, colons), name.substring(colons + 2));
        }
        table.put(colons >= 0 ? name.substring(0, colons) : name, treatment);
      }
    }
  }

  /** Returns the strongest treatment that a rule gives the class. */
  Treatment of(Class<?> type) {
    Treatment exact = isTime(type) ? IMMUTABLE : table.getOrDefault("=" + type.getName(), ORDINARY);
    return stronger(exact, inherited(type));
  }

  Treatment of(Field field) {
    String name = "#" + field.getName();
    return table.getOrDefault(
        field.getDeclaringClass().getName() + name, table.getOrDefault(name, ORDINARY));
  }

  /** Returns the method that shows the contents of an unmodifiable class, if a rule names one. */
  @Nullable Method contentMethod(Class<?> type) {
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      String name = contentMethods.get(level.getName());
      if (name != null) {
        try {
          return level.getMethod(name);
        } catch (NoSuchMethodException anotherVersion) {
          return null;
        }
      }
    }
    return null;
  }

  private Treatment inherited(Class<?> type) {
    String name = type.getName();
    Treatment users = shared.test(name) ? SHARED : immutable.test(name) ? IMMUTABLE : ORDINARY;
    Treatment treatment = stronger(users, table.getOrDefault(name, ORDINARY));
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
