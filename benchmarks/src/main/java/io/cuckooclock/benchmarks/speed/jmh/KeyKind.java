package io.cuckooclock.benchmarks.speed.jmh;

import java.util.SplittableRandom;
import java.util.UUID;
import org.hibernate.cache.internal.BasicCacheKeyImplementation;
import org.springframework.cache.interceptor.SimpleKey;

/** The kinds of key that applications use. */
public enum KeyKind {
  IDS("consecutive ids", Long.class),
  LONGS("random 52-bit Longs", Long.class),
  STRINGS("strings", String.class),
  UUIDS("UUIDs", UUID.class),
  HIBERNATE("Hibernate's keys", BasicCacheKeyImplementation.class),
  SPRING("Spring's SimpleKeys", SimpleKey.class);

  private final String title;
  private final Class<?> type;

  KeyKind(String title, Class<?> type) {
    this.title = title;
    this.type = type;
  }

  public String title() {
    return title;
  }

  @SuppressWarnings("unchecked") // The benchmarks hand a cache only keys of its kind.
  Class<Object> type() {
    return (Class<Object>) type;
  }

  /** Returns a new object, which equals those made from the same id and no others. */
  Object create(long id) {
    var random = new SplittableRandom(id);
    return switch (this) {
      case IDS -> id;
      case LONGS -> random.nextLong(1L << 52);
      case STRINGS -> "user:" + Long.toString(random.nextLong(1L << 62), Character.MAX_RADIX);
      case UUIDS -> new UUID(random.nextLong(), random.nextLong());
      case HIBERNATE -> new BasicCacheKeyImplementation(id, "com.example.Book", Long.hashCode(id));
      case SPRING -> new SimpleKey("region-" + id % 8, id);
    };
  }
}
