package io.cuckooclock.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.support.ChildJvm;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.function.IntFunction;
import javax.cache.CacheManager;
import javax.cache.Caching;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What G1 finds alive in a full budget, in a JVM that holds nothing else. */
class LiveHeapTest {
  private static final long BUDGET = 32 << 20;

  private static ChildJvm jvm;

  enum Values {
    STRUCTS(DocumentValues::struct),
    JODA_DATES(DomainValues::dateTime),
    PROJECTIONS(SpringValues::projection),
    JACKSON_TREES(DocumentValues::tree),
    GUAVA_COLLECTIONS(CollectionValues::catalogue),
    TIMES_IN_UTC(JdkValues::stamped);

    @SuppressWarnings("ImmutableEnumChecker")
    final IntFunction<Object> maker;

    Values(IntFunction<Object> maker) {
      this.maker = maker;
    }
  }

  @BeforeAll
  static void start() throws IOException {
    jvm =
        new ChildJvm(
            "-XX:-UseSerialGC",
            "-XX:+UseG1GC",
            "-XX:MarkSweepDeadRatio=0",
            "-Xmx256m",
            "-cp",
            System.getProperty("java.class.path"),
            LiveHeapTest.class.getName());
  }

  @AfterAll
  static void stop() {
    jvm.close();
  }

  @ParameterizedTest
  @EnumSource
  void theHeapIsNearTheBudget(Values values) {
    double share = Double.parseDouble(jvm.ask(values.name()));

    System.out.printf("%s: %.3f of the budget%n", values, share);
    assertThat(share).isBetween(0.80, 1.05);
  }

  public static void main(String[] args) throws Exception {
    ChildJvm.serve(name -> shareOfTheBudget(Values.valueOf(name).maker));
  }

  private static double shareOfTheBudget(IntFunction<Object> maker) {
    try (CacheManager manager = Caching.getCachingProvider().getCacheManager()) {
      var cache =
          (CuckooClockCache<Object, Object>)
              manager.createCache("a", new CuckooClockConfiguration<>().setBudget(BUDGET));
      cache.put(0, maker.apply(0)); // loads the library
      long before = liveHeap();
      int key = 1;
      while (cache.usage().evictions() < cache.usage().entries() / 4 + 1) {
        for (int i = 0; i < 100; i++, key++) {
          cache.put(key, maker.apply(key));
        }
      }
      for (int read = 0; read < key; read += 4) {
        cache.get(read); // a hit may leave something behind in what is stored
      }
      return (double) (liveHeap() - before) / BUDGET;
    }
  }

  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
