package io.cuckooclock.benchmarks.speed.probes;

import io.cuckooclock.benchmarks.jvm.Child;
import io.cuckooclock.benchmarks.providers.CacheSpec;
import io.cuckooclock.benchmarks.providers.Provider;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import javax.cache.Cache;

/** The slowest puts of new keys while all other entries expire in the same millisecond. */
public final class MassExpiry {
  /** Covers the second by which Caffeine and cache2k may lag, and their work after it. */
  private static final Duration WATCHED = Duration.ofSeconds(2);

  private static final long NANOS_BETWEEN_PUTS = 5_000;
  private static final long NEW_KEYS = WATCHED.toNanos() / NANOS_BETWEEN_PUTS;

  private final long deadline;
  private volatile boolean filled;

  private MassExpiry(int entries) {
    Duration timeToFill = Duration.ofSeconds(1).plusNanos(4_000L * entries);
    deadline = System.nanoTime() + timeToFill.toNanos();
  }

  /** Takes the provider and the number of entries that expire. */
  public static void main(String[] args) {
    int entries = Integer.parseInt(args[1]);
    Child.answer(new MassExpiry(entries).run(Provider.valueOf(args[0]), entries).figures());
  }

  private PutTimer run(Provider provider, int entries) {
    var spec = CacheSpec.of(Long.class, Long.class).entries(entries + NEW_KEYS);
    Cache<Long, Long> cache = provider.create(spec.expireAfterWrite(this::lifetime));
    var rehearsal = new PutTimer();
    for (long key = 0; key < entries; key++) {
      rehearsal.put(cache, key);
    }
    filled = true;
    System.gc();
    var timer = new PutTimer();
    long due = deadline - Duration.ofMillis(10).toNanos();
    if (System.nanoTime() - due > 0) {
      throw new IllegalStateException("Entries expired during the set-up; is the machine busy?");
    }
    while (System.nanoTime() - due < 0) {
      LockSupport.parkNanos(due - System.nanoTime());
    }
    for (long key = entries; key < entries + NEW_KEYS; key++) {
      while (System.nanoTime() - due < 0) {
        Thread.onSpinWait();
      }
      timer.put(cache, key);
      due += NANOS_BETWEEN_PUTS;
    }
    return timer;
  }

  private Duration lifetime() {
    return filled
        ? Duration.ofHours(1)
        : Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
  }
}
