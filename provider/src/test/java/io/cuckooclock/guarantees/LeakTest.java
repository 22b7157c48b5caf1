package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockConfiguration;
import java.time.Duration;
import java.util.Properties;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

/** Nothing of a closed cache stays: no thread, no heap, no MBean. Runs in a JVM of its own. */
class LeakTest {
  private static final long HEAP_NOISE = 200_000;

  @Test
  void cyclesAndMonitoringLeaveNothingBehind() throws Exception {
    assertThat(
            Jvm.run(
                Jvm.THIS_JDK,
                LeakTest.class,
                Duration.ofMinutes(5),
                "-XX:+UseSerialGC",
                "-XX:MarkSweepAlwaysCompactCount=1",
                "-XX:TieredStopAtLevel=1"))
        .isEqualTo("nothing is left");
  }

  public static void main(String[] args) {
    Fixture.silenceLog();
    Set<ObjectName> beans = Fixture.mbeans("*:*");
    Set<Thread> threads = Thread.getAllStackTraces().keySet();

    try (CacheManager manager = Fixture.newManager(new Properties())) {
      Cache<String, String> lasting = manager.createCache("lasting", busyConfiguration());
      assertHeapIsFlat(
          10_000,
          cycle -> {
            String name = "cache" + cycle;
            var configuration = busyConfiguration();
            manager
                .createCache(
                    name, cycle % 2 == 0 ? configuration : configuration.setBudget(1 << 16))
                .put("key", "value");
            manager.destroyCache(name);
          });
      assertHeapIsFlat(
          100_000,
          poll -> {
            assertThat(manager.<String, String>getCache("lasting")).isSameAs(lasting);
            assertThat(manager.getCacheNames().iterator().next()).isEqualTo("lasting");
          });
      assertThat(Fixture.mbeans("*:*")).hasSize(beans.size() + 4);
      assertHeapIsFlat(
          1_000,
          cycle -> {
            try (CacheManager other = Fixture.newManager(new Properties())) {
              other.createCache("cache", busyConfiguration()).put("key", "value");
            }
          });
    }

    assertThat(Fixture.mbeans("*:*")).isEqualTo(beans);
    eventually(() -> assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(threads));
    System.out.print("nothing is left");
  }

  /** Uses all that could outlive a cache: MBeans, a timer and a notifier. */
  private static CuckooClockConfiguration<String, String> busyConfiguration() {
    return Lifetimes.afterCreation(Lifetimes.seconds(3600))
        .applyTo(new CuckooClockConfiguration<String, String>())
        .setStatisticsEnabled(true)
        .setManagementEnabled(true)
        .addCacheEntryListenerConfiguration(new Recorder<String, String>().registration(false));
  }

  private static void assertHeapIsFlat(int cycles, IntConsumer cycle) {
    IntStream.range(-100, 0).forEach(cycle);
    long before = Jvm.liveHeap();
    IntStream.range(0, cycles).forEach(cycle);
    // Idle notifiers take some seconds to end, and a real leak stays however long one waits.
    eventually(
        () ->
            assertThat(Jvm.liveHeap() - before)
                .as("growth in %d cycles", cycles)
                .isLessThan(HEAP_NOISE));
  }
}
