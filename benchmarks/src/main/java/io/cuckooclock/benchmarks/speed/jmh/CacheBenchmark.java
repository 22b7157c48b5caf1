package io.cuckooclock.benchmarks.speed.jmh;

import io.cuckooclock.benchmarks.providers.CacheSpec;
import io.cuckooclock.benchmarks.providers.Provider;
import java.time.Duration;
import javax.cache.Cache;
import javax.cache.processor.EntryProcessor;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The {@link Workload}s, through the JCache API alone. */
@State(Scope.Benchmark)
public class CacheBenchmark {
  private static final Duration LIFETIME = Duration.ofHours(1);

  /** About what an entry holds with its bookkeeping, so that both limits fit as many entries. */
  private static final int SMALL_ENTRY_BYTES = 105;

  /** What Ehcache charges for the same entry. */
  private static final int SMALL_ENTRY_BYTES_IN_EHCACHE = 264;

  private static final int ENTITY_ENTRY_BYTES = 512;

  private static final EntryProcessor<Object, Object, Object> INCREMENT =
      (entry, arguments) -> {
        Long count = (Long) entry.getValue() + 1;
        entry.setValue(count);
        return count;
      };

  @Param public Provider provider;

  @Param({"PLAIN"})
  public Variant variant;

  @Param({"ROW"})
  public Value value;

  private Cache<Object, Object> cache;
  private Object update;

  @Setup
  public void fill(Requests requests) {
    boolean copies = requests.workload.copies();
    cache = provider.create(spec(requests));
    requests.forEachStoredKey((key, id) -> cache.put(key, copies ? value.create(id) : id));
    if (copies) {
      requireCopies(requests.keys[0]);
    }
    update = value.create(Requests.FIRST_ID);
    // The entries of a long-running cache are old and compacted.
    System.gc();
  }

  /** A cache that had lost its entries would be timed on misses. */
  @TearDown
  public void requireHits(Requests requests) {
    for (int i = 0; i < Requests.KEYS && !requests.workload.evicts(); i++) {
      if (!cache.containsKey(requests.keys[i])) {
        throw new IllegalStateException(provider.title() + " lost the key " + requests.keys[i]);
      }
    }
  }

  @Benchmark
  public Object get(Cursor cursor) {
    return cache.get(cursor.next());
  }

  @Benchmark
  public Object mixed(Cursor cursor) {
    Object key = cursor.next();
    if (cursor.writes()) {
      cache.put(key, key);
      return key;
    }
    return cache.get(key);
  }

  @Benchmark
  public @Nullable Object churn(Cursor cursor) {
    Object key = cursor.next();
    Object found = cache.get(key);
    if (found == null) {
      cache.put(key, key);
    }
    return found;
  }

  @Benchmark
  public Object invoke(Cursor cursor) {
    return cache.invoke(cursor.next(), INCREMENT);
  }

  @Benchmark
  public void store(Cursor cursor) {
    cache.put(cursor.next(), update);
  }

  @Benchmark
  public void insert(Cursor cursor) {
    Long key = cursor.newKey();
    cache.put(key, key);
  }

  private CacheSpec<Object, Object> spec(Requests requests) {
    boolean copies = requests.workload.copies();
    var spec = CacheSpec.of(requests.keyKind.type(), Object.class).entries(requests.capacity());
    spec.byValue(copies);
    if (requests.workload.expires()) {
      spec.expireAfterWrite(LIFETIME);
    }
    if (requests.workload == Workload.FAST) {
      spec.fastExpiryCheck();
    }
    if (requests.workload.evicts()) {
      spec.evictOnCaller();
    }
    return switch (variant) {
      case PLAIN -> spec;
      case STATISTICS -> spec.statistics();
      case AFTER_ACCESS -> spec.expireAfterAccess(LIFETIME);
      case BYTES -> {
        int small = provider == Provider.EHCACHE ? SMALL_ENTRY_BYTES_IN_EHCACHE : SMALL_ENTRY_BYTES;
        int bytes = copies ? ENTITY_ENTRY_BYTES : small;
        spec.bytes((long) bytes * requests.capacity());
        // We weigh for real; a peer that cannot is simply told the answer.
        yield provider == Provider.CUCKOOCLOCK ? spec : spec.weigher((key, value) -> bytes);
      }
    };
  }

  @SuppressWarnings("ReferenceEquality") // sharing is a matter of identity
  private void requireCopies(Object key) {
    Object first = value.core(cache.get(key));
    if (first == value.core(cache.get(key))) {
      throw new IllegalStateException(provider.title() + " does not copy what it hands out");
    }
  }
}
