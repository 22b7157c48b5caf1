package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.EvictionListener;
import io.cuckooclock.Weigher;
import java.time.Duration;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.event.CacheEntryRemovedListener;
import javax.cache.event.CacheEntryUpdatedListener;

/**
 * Values of all sizes and lifetimes, cached by reference on the real clock. Each knows by when it
 * has expired, and whether it has left: none may be read after its deadline, nor leave twice.
 */
final class SoakSessions implements Soak.Traffic {
  private static final int KEYS = 100_000;

  private final LongAdder arrivals = new LongAdder();
  private final LongAdder departures = new LongAdder();
  private final LongAdder doubleDepartures = new LongAdder();
  private final CuckooClockCache<Long, Session> cache;

  SoakSessions(CacheManager manager) {
    Weigher<Long, Session> weigher =
        (key, session) -> {
          Soak.mayFail();
          return session.payload.length + 96L;
        };
    EvictionListener<Long, Session> evicted = (key, session) -> depart(session);
    cache =
        Fixture.vendor(
            manager.createCache(
                "sessions",
                Lifetimes.afterCreation(Lifetimes.seconds(3600))
                    .applyTo(new CuckooClockConfiguration<Long, Session>())
                    .setStoreByValue(false)
                    .setWeigherFactory(() -> weigher)
                    .setEvictionListenerFactory(() -> evicted)
                    .addCacheEntryListenerConfiguration(
                        new MutableCacheEntryListenerConfiguration<>(
                            Bookkeeper::new, null, true, false))));
  }

  @Override
  public Cache<?, ?> cache() {
    return cache;
  }

  @Override
  public void step(SplittableRandom random) {
    long key = key(random);
    long now = System.nanoTime();
    switch (random.nextInt(10)) {
      case 0, 1 ->
          putBriefly(key, session(random), Duration.ofNanos(1 + random.nextInt(50_000_000)));
      case 2 -> assertUnexpired(cache.getAndPut(key, session(random)), now);
      case 3 -> cache.putAll(Map.of(key, session(random), key + 1, session(random)));
      case 4 -> cache.putIfAbsent(key, session(random));
      case 5 -> assertUnexpired(cache.getAndRemove(key), now);
      default -> assertUnexpired(cache.get(key), now);
    }
    switch (random.nextInt(400_000)) {
      case 0 -> cache.removeAll();
      case 1, 2 -> cache.forEach(entry -> assertUnexpired(entry.getValue(), now));
      default -> {}
    }
  }

  @Override
  public void checkAtRest() {
    eventually(
        () ->
            assertThat(arrivals.sum() - departures.sum())
                .as("values that arrived and have not left")
                .isEqualTo(cache.usage().entries()));
    assertThat(doubleDepartures.sum()).as("values that left twice").isZero();
  }

  /** A third of the traffic is on hot keys, and a third on keys that all have one hash code. */
  private static long key(SplittableRandom random) {
    return switch (random.nextInt(3)) {
      case 0 -> random.nextInt(16);
      case 1 -> random.nextInt(64) * 0x1_0000_0001L;
      default -> random.nextInt(KEYS);
    };
  }

  private static Session session(SplittableRandom random) {
    return new Session(random.nextInt(1 << random.nextInt(15)));
  }

  private void putBriefly(long key, Session session, Duration lifetime) {
    cache.put(key, session, lifetime);
    session.expiredBy = System.nanoTime() + lifetime.toNanos();
  }

  private static void assertUnexpired(Session session, long askedAt) {
    Long expiredBy = session == null ? null : session.expiredBy;
    if (expiredBy != null && askedAt - expiredBy >= 0) {
      throw new AssertionError("read " + (askedAt - expiredBy) + " ns after its deadline");
    }
  }

  private void depart(Session session) {
    (session.left.getAndSet(true) ? doubleDepartures : departures).increment();
    Soak.mayFail();
  }

  private static final class Session {
    final byte[] payload;
    final AtomicBoolean left = new AtomicBoolean();
    volatile Long expiredBy;

    Session(int bytes) {
      payload = new byte[bytes];
    }
  }

  private final class Bookkeeper
      implements CacheEntryCreatedListener<Long, Session>,
          CacheEntryUpdatedListener<Long, Session>,
          CacheEntryRemovedListener<Long, Session>,
          CacheEntryExpiredListener<Long, Session> {
    @Override
    public void onCreated(Iterable<CacheEntryEvent<? extends Long, ? extends Session>> events) {
      events.forEach(event -> arrivals.increment());
    }

    @Override
    public void onUpdated(Iterable<CacheEntryEvent<? extends Long, ? extends Session>> events) {
      onCreated(events);
      onRemoved(events);
    }

    @Override
    public void onRemoved(Iterable<CacheEntryEvent<? extends Long, ? extends Session>> events) {
      events.forEach(event -> depart(event.getOldValue()));
    }

    @Override
    public void onExpired(Iterable<CacheEntryEvent<? extends Long, ? extends Session>> events) {
      onRemoved(events);
    }
  }
}
