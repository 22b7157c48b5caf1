package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.eventually;
import static io.cuckooclock.guarantees.Threads.race;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import io.cuckooclock.internal.store.Invariants;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Properties;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import javax.cache.Cache;

/**
 * Mixed traffic on 16 threads through three caches in one budget, while user code fails at random.
 * Each {@link Traffic} checks every answer as it comes. Between rounds the threads rest, and the
 * totals, the engine's invariants and the heap are checked.
 */
final class Soak {
  private static final int THREADS = 16;
  private static final int LONGEST_ROUND_SECONDS = 20;
  private static final int MEGABYTE = 1 << 20;
  private static final int BUDGET = 32 * MEGABYTE;
  private static final List<Failure> FAILURES = List.of(Failure.values());

  private Soak() {}

  /** A cache, a way to use it, and what must then be true. */
  interface Traffic {
    Cache<?, ?> cache();

    void step(SplittableRandom random);

    void checkAtRest();
  }

  /** Makes about one call of user code in a thousand throw. */
  static void mayFail() {
    var random = ThreadLocalRandom.current();
    if (random.nextInt(1000) == 0) {
      FAILURES.get(random.nextInt(FAILURES.size())).run();
    }
  }

  public static void main(String[] args) {
    Fixture.silenceLog();
    long seconds = Long.getLong("soak.seconds");
    var settings = new Properties();
    settings.setProperty("cuckooclock.budget", String.valueOf(BUDGET));
    var manager = Fixture.newManager(settings).unwrap(CuckooClockManager.class);
    List<Traffic> traffic =
        List.of(new SoakAccounts(manager), new SoakSessions(manager), new SoakPrices(manager));
    var calls = new LongAdder();
    var failures = new LongAdder();
    var heap = new LongSummaryStatistics();
    long heapBeforeTraffic = Jvm.liveHeap();

    long rounds = Math.max(5, seconds / LONGEST_ROUND_SECONDS);
    for (int round = 0; round < rounds; round++) {
      long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds) / rounds;
      int seed = round * THREADS;
      raceUntil(end, seed, traffic, calls, failures);
      traffic.forEach(Traffic::checkAtRest);
      eventually(
          () -> Invariants.check(traffic.stream().map(Traffic::cache).toArray(Cache<?, ?>[]::new)));
      long charged = manager.usage().bytes();
      assertThat(charged).isLessThanOrEqualTo(BUDGET);
      heap.accept(Jvm.liveHeap() - heapBeforeTraffic - charged);
    }

    Usage usage = manager.usage();
    System.out.printf(
        "Soaked for %d s: %,d calls, %,d injected failures, %,d evictions, %,d expirations;"
            + " live heap beyond the charged bytes stayed between %,d and %,d KB%n",
        seconds,
        calls.sum(),
        failures.sum(),
        usage.evictions(),
        usage.expirations(),
        heap.getMin() / 1024,
        heap.getMax() / 1024);
    assertThat(heap.getMax()).as("heap that is not charged").isLessThan(4L * MEGABYTE);
    assertThat(List.of(failures.sum(), usage.evictions(), usage.expirations())).doesNotContain(0L);
  }

  private static void raceUntil(
      long end, int seed, List<Traffic> traffic, LongAdder calls, LongAdder failures) {
    race(
        THREADS,
        thread -> {
          var random = new SplittableRandom(seed + thread);
          while (System.nanoTime() - end < 0) {
            try {
              traffic.get(random.nextInt(traffic.size())).step(random);
            } catch (Throwable thrown) {
              if (!Failure.isBehind(thrown)) {
                throw thrown;
              }
              failures.increment();
            }
            calls.increment();
          }
        });
  }
}
