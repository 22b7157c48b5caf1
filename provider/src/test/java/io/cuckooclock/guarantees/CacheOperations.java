package io.cuckooclock.guarantees;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.internal.budget.Audit;
import io.cuckooclock.internal.jcache.CuckooCache;
import io.cuckooclock.internal.store.Invariants;
import java.io.File;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.expiry.CreatedExpiryPolicy;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.Validate;
import org.jetbrains.lincheck.jvm.agent.LincheckInstrumentation;

/** For {@link LincheckTest}: a whole cache on a supplied clock, with keys of one hash code. */
final class CacheOperations {
  private static final long LIFETIME_NANOS = TimeUnit.SECONDS.toNanos(1);

  private CacheOperations() {}

  private static long colliding(int key) {
    return key * 0x1_0000_0001L;
  }

  /**
   * The cache of the present interleaving. It is looked up and not kept in a field, from which
   * Lincheck would reach the manager's class loader and spend half a minute rewriting the JDK.
   */
  static final class Explored {
    private static final String NAME = "explored";

    private static final List<String> ENGINE =
        Stream.of("jcache", "loading", "store", "hibernate", "table", "budget")
            .flatMap(Explored::classesOf)
            .toList();

    private Explored() {}

    static void replace(AtomicLong clock, int maxEntries) {
      replace(
          new CuckooClockConfiguration<Long, Integer>()
              .setMaxEntries(maxEntries)
              .setTimeSourceFactory(() -> (LongSupplier) clock::get)
              .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Lifetimes.seconds(1))));
    }

    static void replace(CuckooClockConfiguration<Long, Integer> configuration) {
      // Lincheck switches threads only in classes that it has rewritten.
      ENGINE.forEach(LincheckInstrumentation.INSTANCE::ensureClassHierarchyIsTransformed);
      manager().destroyCache(NAME);
      manager().createCache(NAME, configuration.setStoreByValue(false));
    }

    static CuckooClockCache<Long, Integer> cache() {
      return (CuckooClockCache<Long, Integer>) manager().<Long, Integer>getCache(NAME);
    }

    private static Stream<String> classesOf(String internalPackage) {
      String name = "io.cuckooclock.internal." + internalPackage;
      URL classes = CuckooClockCache.class.getProtectionDomain().getCodeSource().getLocation();
      var directory = new File(URI.create(classes + name.replace('.', '/')));
      return Stream.of(directory.list()).map(file -> name + "." + file.replace(".class", ""));
    }

    private static CacheManager manager() {
      return Caching.getCachingProvider().getCacheManager();
    }
  }

  @Param(name = "key", gen = IntGen.class, conf = "1:2")
  @Param(name = "value", gen = IntGen.class, conf = "1:2")
  public static final class AtomicOperations {
    private final AtomicLong clock = new AtomicLong();

    public AtomicOperations() {
      Explored.replace(clock, 100);
    }

    @Operation
    public Integer get(@Param(name = "key") int key) {
      return Explored.cache().get(colliding(key));
    }

    @Operation
    public Integer getAndPut(@Param(name = "key") int key, @Param(name = "value") int value) {
      return Explored.cache().getAndPut(colliding(key), value);
    }

    @Operation
    public boolean putIfAbsent(@Param(name = "key") int key, @Param(name = "value") int value) {
      return Explored.cache().putIfAbsent(colliding(key), value);
    }

    @Operation
    public boolean replace(@Param(name = "key") int key, @Param(name = "value") int expected) {
      return Explored.cache().replace(colliding(key), expected, expected + 1);
    }

    @Operation
    public boolean remove(@Param(name = "key") int key, @Param(name = "value") int expected) {
      return Explored.cache().remove(colliding(key), expected);
    }

    @Operation
    public int increment(@Param(name = "key") int key) {
      return Explored.cache()
          .invoke(
              colliding(key),
              (entry, arguments) -> {
                entry.setValue(entry.exists() ? entry.getValue() + 1 : 1);
                return entry.getValue();
              });
    }

    @Operation
    public void outliveAll() {
      clock.addAndGet(2 * LIFETIME_NANOS);
    }
  }

  public static final class PlainCache {
    private final Map<Integer, Integer> map = new HashMap<>();

    public Integer get(int key) {
      return map.get(key);
    }

    public Integer getAndPut(int key, int value) {
      return map.put(key, value);
    }

    public boolean putIfAbsent(int key, int value) {
      return map.putIfAbsent(key, value) == null;
    }

    public boolean replace(int key, int expected) {
      return map.replace(key, expected, expected + 1);
    }

    public boolean remove(int key, int expected) {
      return map.remove(key, expected);
    }

    public int increment(int key) {
      return map.merge(key, 1, Integer::sum);
    }

    public void outliveAll() {
      map.clear();
    }
  }

  /**
   * A source whose version a change raises before it writes the cache. Whatever the interleaving,
   * the cache must end with the last version or with none.
   */
  public static final class LoadAgainstWrite {
    private static final long KEY = 1;

    private final AtomicLong clock = new AtomicLong();
    private final AtomicInteger source = new AtomicInteger();
    private final CompletableFuture<Integer> arrival = new CompletableFuture<>();

    public LoadAgainstWrite() {
      Explored.replace(
          new CuckooClockConfiguration<Long, Integer>()
              .setMaxEntries(100)
              .setTimeSourceFactory(() -> (LongSupplier) clock::get)
              .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Lifetimes.seconds(10)))
              .setRefreshAfterWrite(Duration.ofNanos(LIFETIME_NANOS)));
    }

    @Operation
    public void load() {
      Explored.cache().get(KEY, key -> source.get());
    }

    /** Reads the source now, and has its result when {@link #arrive} is called. */
    @Operation
    public void loadAsync() {
      var unused =
          Explored.cache()
              .getAsync(
                  KEY,
                  key -> {
                    int version = source.get();
                    return arrival.thenApply(none -> version);
                  });
    }

    @Operation
    public void arrive() {
      arrival.complete(0);
    }

    @Operation
    public void fallDue() {
      clock.addAndGet(LIFETIME_NANOS);
    }

    @Operation
    public void change() {
      Explored.cache().put(KEY, source.incrementAndGet());
    }

    @Operation
    public void invalidate() {
      source.incrementAndGet();
      Explored.cache().remove(KEY);
    }

    @Operation
    public void invalidateAll() {
      source.incrementAndGet();
      Explored.cache().clear();
    }

    @Validate
    public void nothingIsStale() {
      Integer cached = Explored.cache().get(KEY);
      if (cached != null && cached != source.get()) {
        throw new IllegalStateException("version " + cached + " is cached after " + source);
      }
    }
  }

  /** Which entry is evicted is no part of any promise, so the check is of what remains. */
  @Param(name = "key", gen = IntGen.class, conf = "1:2")
  public abstract static class EvictingCache {
    @Operation
    public void put(@Param(name = "key") int key) {
      Explored.cache().put(colliding(key), key);
    }

    @Operation
    public void remove(@Param(name = "key") int key) {
      Explored.cache().remove(colliding(key));
    }

    @Operation
    public void removeAll() {
      Explored.cache().removeAll();
    }

    @Validate
    public void invariantsHold() {
      Invariants.check(Explored.cache());
    }
  }

  /** A cache of one entry with a lifetime. */
  @Param(name = "key", gen = IntGen.class, conf = "1:2")
  public static final class Churn extends EvictingCache {
    private final AtomicLong clock = new AtomicLong();

    public Churn() {
      Explored.replace(clock, 1);
    }

    @Operation
    public void putIfAbsent(@Param(name = "key") int key) {
      Explored.cache().putIfAbsent(colliding(key), key);
    }

    @Operation
    public void expireAll() {
      clock.addAndGet(2 * LIFETIME_NANOS);
      Explored.cache().cleanUp();
    }
  }

  /**
   * A cache that a stripe of the write buffer and one more entry fill. Its entries are eternal, as
   * one with a deadline waits only for a reaper.
   */
  @Param(name = "key", gen = IntGen.class, conf = "1:2")
  public static final class BufferedChurn extends EvictingCache {
    public BufferedChurn() {
      Explored.replace(new CuckooClockConfiguration<Long, Integer>().setMaxEntries(5));
    }

    @Operation
    public void openStripe() {
      Audit.openStripe(store().budget());
    }

    @Operation
    public void drain() {
      store().budget().trim(0);
    }

    private static io.cuckooclock.internal.store.Store<Long, Integer> store() {
      return ((CuckooCache<Long, Integer>) Explored.cache()).store();
    }
  }

  /** No operation of a churn or of a load returns anything, or may throw. */
  public static final class NoAnswers {
    public void put(int key) {}

    public void putIfAbsent(int key) {}

    public void remove(int key) {}

    public void removeAll() {}

    public void expireAll() {}

    public void drain() {}

    public void openStripe() {}

    public void load() {}

    public void loadAsync() {}

    public void arrive() {}

    public void fallDue() {}

    public void change() {}

    public void invalidate() {}

    public void invalidateAll() {}
  }
}
