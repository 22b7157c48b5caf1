package io.cuckooclock.internal.cluster;

import io.cuckooclock.internal.hibernate.UnitKey;
import io.cuckooclock.internal.objects.ClassCache;
import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Descriptions;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Digests a key's content, so that equal keys have equal digests on every JVM. Hash codes will not
 * do: an enum's, and so that of anything which holds one, differs from run to run.
 *
 * <p>A digest's low half is the <em>portable hash</em>, which travels between nodes and so is part
 * of the message format. It follows the formulas of the JDK and of Hibernate, so for most keys it
 * is the hash code, and finds them without an index. The high half tells apart keys such as "Aa"
 * and "BB", and travels too for composite keys.
 *
 * <p>A digest must not depend on anything that {@code equals} ignores. So a record or a class of
 * the application has one only if its hash code proves to be made of exactly its fields. All else
 * has {@link #NONE}.
 */
final class KeyDigests {
  /** Stands for the digest of a key that has none. */
  static final long NONE = Long.MIN_VALUE;

  /** Also ends a cycle. */
  private static final int MAX_DEPTH = 8;

  private static final int SECOND_MULTIPLIER = 0x9e3779b1;

  private static final String HIBERNATE_SIMPLE_ID =
      "org.hibernate.cache.internal.BasicCacheKeyImplementation";

  /** Those of the JDK's value types whose hash code comes from their content alone. */
  private static final List<Class<?>> VALUE_TYPES =
      List.of(
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Float.class,
          Double.class,
          BigInteger.class,
          BigDecimal.class,
          UUID.class,
          Date.class,
          URI.class,
          Locale.class,
          ZoneId.class);

  /**
   * The fields of these types and their subtypes are not looked at. This is part of the format, and
   * so does not follow the rules for copying, which grow and which users add to.
   */
  private static final Set<String> UNREAD =
      Set.of(
          "jakarta.persistence.EntityManager",
          "jakarta.persistence.EntityManagerFactory",
          "java.lang.ClassLoader",
          "java.lang.System$Logger",
          "java.lang.Thread",
          "java.lang.ThreadGroup",
          "java.lang.ThreadLocal",
          "java.lang.reflect.AccessibleObject",
          "java.nio.charset.Charset",
          "java.nio.file.FileSystem",
          "java.security.ProtectionDomain",
          "java.text.Collator",
          "java.time.Clock",
          "java.time.chrono.Chronology",
          "java.util.concurrent.ExecutorService",
          "java.util.logging.Logger",
          "javax.cache.Cache",
          "javax.cache.CacheManager",
          "javax.cache.spi.CachingProvider",
          "javax.sql.DataSource",
          "org.apache.commons.logging.Log",
          "org.apache.logging.log4j.Logger",
          "org.hibernate.SessionFactory",
          "org.hibernate.engine.spi.SharedSessionContractImplementor",
          "org.hibernate.metamodel.mapping.JdbcMapping",
          "org.hibernate.persister.collection.CollectionPersister",
          "org.hibernate.persister.entity.EntityPersister",
          "org.hibernate.type.Type",
          "org.hibernate.type.descriptor.java.JavaType",
          "org.hibernate.type.descriptor.jdbc.JdbcType",
          "org.slf4j.Logger",
          "org.springframework.beans.factory.BeanFactory");

  private final Descriptions descriptions = Descriptions.sharingOnly(UNREAD::contains);
  private final ClassCache<Shape> shapes =
      new ClassCache<>() {
        @Override
        protected Shape compute(Class<?> type) {
          return shapeOf(type);
        }
      };

  private enum Kind {
    OPAQUE,
    VALUE,
    CONTAINER,
    FIELDS,
    SPRING_ARGUMENTS,
    HIBERNATE_ID,
    HIBERNATE_NATURAL_ID
  }

  /** How instances of a class are digested, and the fields that it takes. */
  private record Shape(Kind kind, List<Field> fields) {
    Shape(Kind kind) {
      this(kind, List.of());
    }

    List<@Nullable Object> valuesOf(Object owner) {
      List<@Nullable Object> values = new ArrayList<>(fields.size());
      fields.forEach(field -> values.add(Description.read(field, owner)));
      return values;
    }
  }

  /** Returns whether the key's portable hash is known at a glance to be its hash code. */
  static boolean isPlain(Object key) {
    return key instanceof String || key instanceof Long || key instanceof Integer;
  }

  /** Returns whether the key has several parts, so that many may share its portable hash. */
  static boolean isComposite(Object stored) {
    Object key = UnitKey.unwrap(stored);
    return !isPlain(key) && !key.getClass().getName().equals(HIBERNATE_SIMPLE_ID);
  }

  /** Returns the key's digest, or {@link #NONE}. */
  long of(Object key) {
    try {
      return digest(UnitKey.unwrap(key), 0);
    } catch (RuntimeException e) {
      // The walk may reach state that the key's own methods leave alone, and that cannot be read.
      return NONE;
    }
  }

  private long digest(@Nullable Object part, int depth) {
    if (part == null) {
      return 0;
    } else if (part instanceof String text) {
      return ofText(text);
    } else if (part instanceof Long number) {
      return halves((int) (number >>> Integer.SIZE), number.hashCode());
    } else if (part instanceof Integer number) {
      return halves(0, number);
    } else if (part instanceof Enum<?> constant) {
      return ofText(constant.name());
    } else if (depth == MAX_DEPTH) {
      return NONE;
    }
    Shape shape = shapes.get(part.getClass());
    return switch (shape.kind()) {
      case OPAQUE -> NONE;
      case VALUE -> halves(0, part.hashCode());
      case CONTAINER -> ofContainer(part, depth + 1);
      case FIELDS -> ofFields(part, shape, depth + 1);
      case SPRING_ARGUMENTS, HIBERNATE_ID -> fold(0, 31, shape.valuesOf(part), depth);
      case HIBERNATE_NATURAL_ID -> ofNaturalId(shape.valuesOf(part), depth + 1);
    };
  }

  private long ofContainer(Object container, int depth) {
    if (container instanceof Object[] array) {
      return fold(1, 31, Arrays.asList(array), depth);
    } else if (container instanceof List<?> list) {
      return fold(1, 31, list, depth);
    } else if (container instanceof Set<?> set) {
      return sum(set, depth);
    } else if (container instanceof Map<?, ?> map) {
      List<List<@Nullable Object>> pairs = new ArrayList<>();
      map.forEach((key, value) -> pairs.add(Arrays.asList(key, value)));
      return sum(pairs, depth);
    } else if (container instanceof Optional<?> optional) {
      return digest(optional.orElse(null), depth);
    } else if (container instanceof Class<?> type) {
      return ofText(type.getName());
    } else if (container instanceof Currency currency) {
      return ofText(currency.getCurrencyCode());
    }
    // An array of primitives, whichever they are.
    return halves(0, Arrays.deepHashCode(new Object[] {container}) - 31);
  }

  /** Knows the hash codes of records, Kotlin, {@code Objects.hash}, the IDEs and Lombok. */
  private long ofFields(Object owner, Shape shape, int depth) {
    List<@Nullable Object> values = shape.valuesOf(owner);
    long digest = fold(0, 31, values, depth);
    if (digest == NONE) {
      return NONE;
    }
    int unseeded = 0;
    int seed = 1;
    for (Object value : values) {
      unseeded = 31 * unseeded + Objects.hashCode(value);
      seed *= 31;
    }
    int hashCode = owner.hashCode();
    if (hashCode == unseeded + seed) {
      return halves(high(digest), (int) digest + seed);
    }
    // Without a seed a leading zero leaves no trace, and so does not show that its field counts.
    boolean proven =
        owner instanceof Record || (!values.isEmpty() && Objects.hashCode(values.get(0)) != 0);
    if (proven && hashCode == unseeded) {
      return digest;
    }
    List<Object> terms = LombokHash.terms(shape.fields(), values);
    return hashCode == LombokHash.of(terms) ? fold(1, LombokHash.MULTIPLIER, terms, depth) : NONE;
  }

  private long ofNaturalId(List<@Nullable Object> tenantAndValues, int depth) {
    List<@Nullable Object> parts = new ArrayList<>(tenantAndValues);
    if (parts.get(1) instanceof Object[] values) {
      parts.remove(1);
      parts.addAll(Arrays.asList(values));
    }
    return fold(0, 37, parts, depth);
  }

  private long fold(int seed, int multiplier, List<? extends @Nullable Object> parts, int depth) {
    int high = seed;
    int low = seed;
    for (Object part : parts) {
      long digest = digest(part, depth);
      if (digest == NONE) {
        return NONE;
      }
      high = (high * SECOND_MULTIPLIER + high(digest)) * SECOND_MULTIPLIER + (int) digest;
      low = multiplier * low + (int) digest;
    }
    return halves(high, low);
  }

  private long sum(Collection<?> parts, int depth) {
    int high = 0;
    int low = 0;
    for (Object part : parts) {
      long digest = digest(part, depth);
      if (digest == NONE) {
        return NONE;
      }
      high += high(digest) + Integer.reverse((int) digest * SECOND_MULTIPLIER);
      low += (int) digest;
    }
    return halves(high, low);
  }

  private static long ofText(String text) {
    int high = 0;
    for (int i = 0; i < text.length(); i++) {
      high = high * SECOND_MULTIPLIER + text.charAt(i);
    }
    return halves(high, text.hashCode());
  }

  private Shape shapeOf(Class<?> type) {
    return switch (type.getName()) {
      case "org.springframework.cache.interceptor.SimpleKey" ->
          named(Kind.SPRING_ARGUMENTS, type, "params");
      case HIBERNATE_SIMPLE_ID -> named(Kind.HIBERNATE_ID, type, "id");
      case "org.hibernate.cache.internal.CacheKeyImplementation" ->
          named(Kind.HIBERNATE_ID, type, "id", "tenantId");
      case "org.hibernate.cache.internal.NaturalIdCacheKey" ->
          named(Kind.HIBERNATE_NATURAL_ID, type, "tenantId", "naturalIdValues");
      default -> generalShapeOf(type);
    };
  }

  private Shape generalShapeOf(Class<?> type) {
    if (type.getName().startsWith("org.hibernate.")) {
      // A query is never changed by key, and looking into a lazy collection would load it.
      return new Shape(Kind.OPAQUE);
    } else if (type.isArray()
        || isAny(
            type,
            List.of(
                List.class, Set.class, Map.class, Optional.class, Class.class, Currency.class))) {
      return new Shape(Kind.CONTAINER);
    } else if (type.getName().startsWith("java.")) {
      boolean time =
          type.getPackageName().equals("java.time")
              && isAny(type, List.of(TemporalAccessor.class, TemporalAmount.class));
      return new Shape(time || isAny(type, VALUE_TYPES) ? Kind.VALUE : Kind.OPAQUE);
    }
    Description description = descriptions.get(type);
    List<Field> fields =
        description.fields().stream()
            .filter(field -> !Modifier.isTransient(field.getModifiers()))
            .toList();
    return description.closedBase() == null
        ? new Shape(Kind.FIELDS, fields)
        : new Shape(Kind.OPAQUE);
  }

  /** A version of the framework that lacks one of the fields has keys without a digest. */
  private Shape named(Kind kind, Class<?> type, String... names) {
    List<Field> fields = new ArrayList<>();
    for (String name : names) {
      Field field = descriptions.get(type).field(name);
      if (field == null) {
        return new Shape(Kind.OPAQUE);
      }
      fields.add(field);
    }
    return new Shape(kind, fields);
  }

  private static boolean isAny(Class<?> type, List<Class<?>> supertypes) {
    return supertypes.stream().anyMatch(supertype -> supertype.isAssignableFrom(type));
  }

  static long halves(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  static int high(long digest) {
    return (int) (digest >>> Integer.SIZE);
  }
}
