package io.cuckooclock.hibernate;

import io.cuckooclock.Usage.Invalidation.State;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import javax.cache.Cache;
import org.hibernate.SessionFactory;

/** Instances of one application on one database. If several, a {@link HeldTransport} links them. */
final class Nodes implements AutoCloseable {
  private static final String PROBES = "probes";
  private static final long POLL_NANOS = 200_000;

  final List<Application> all = new ArrayList<>();

  private final String uri = "held://" + UUID.randomUUID();
  private final SessionFactory uncached;

  Nodes(int count, Supplier<Setup> setups) {
    String database = "jdbc:h2:mem:" + UUID.randomUUID() + ";OPTIMIZE_REUSE_RESULTS=0";
    uncached = setups.get().hibernate("connection.url", database).startWithoutACache();
    for (int i = 0; i < count; i++) {
      Setup setup = setups.get().hibernate("connection.url", database);
      if (count > 1) {
        // No message is ever held for so long that a node would doubt.
        setup
            .cuckooClock("invalidation.uri", uri)
            .cuckooClock("invalidation.max-staleness", "1h")
            .cuckooClock("caches", PROBES)
            .cuckooClock("cache." + PROBES + ".pinned", "true");
      }
      all.add(setup.hibernate("hbm2ddl.auto", "none").start());
    }
    settle();
  }

  /** Shows the database as it is. */
  SessionFactory uncached() {
    return uncached;
  }

  Application first() {
    return all.get(0);
  }

  Application last() {
    return all.get(all.size() - 1);
  }

  void deliverTo(int node) {
    if (all.size() > 1) {
      HeldTransport.deliver(uri, node);
    }
  }

  /** Hands the first node all that has been sent to it, even if it is the only one left. */
  void deliverToFirst() {
    HeldTransport.deliver(uri, 0);
  }

  /** Returns when all changes have arrived, and a new session would begin after that. */
  void settle() {
    if (all.size() > 1) {
      all.forEach(this::awaitChangesOf);
    }
    long settledAt = System.currentTimeMillis();
    while (System.currentTimeMillis() <= settledAt + 2) {
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  @Override
  public void close() {
    all.forEach(Application::close);
    uncached.close();
  }

  /** A node's changes arrive in order, so one more of them shows that the others are through. */
  private void awaitChangesOf(Application sender) {
    for (int node = 0; node < all.size(); node++) {
      Application receiver = all.get(node);
      if (receiver == sender) {
        continue;
      }
      Cache<Object, Object> probes = receiver.region(PROBES);
      String probe = UUID.randomUUID().toString();
      while (probes.get(probe) == null) {
        deliverTo(node);
        probes.put(probe, probe);
      }
      sender.region(PROBES).remove(probe);
      while (probes.containsKey(probe)
          || receiver.manager().usage().invalidation().state() != State.IN_STEP) {
        LockSupport.parkNanos(POLL_NANOS);
        deliverTo(node);
      }
    }
  }
}
