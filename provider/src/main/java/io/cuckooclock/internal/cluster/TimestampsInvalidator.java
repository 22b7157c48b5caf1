package io.cuckooclock.internal.cluster;

import io.cuckooclock.internal.hibernate.OpenWriters;
import io.cuckooclock.internal.hibernate.SoftLocks;
import io.cuckooclock.internal.hibernate.TimestampsRegion;
import io.cuckooclock.internal.store.Interceptor;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Reader;
import io.cuckooclock.internal.table.Entry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The part of Hibernate's timestamps region, which holds when each table last changed. There an
 * absent key means "never", so dropping one would bring old query results back.
 *
 * <p>The region itself is therefore left alone. A remote change is noted here at its arrival, on
 * this node's clock, and a read gives the later of the two times. After a loss every table reads as
 * changed, also one that this node has never heard of.
 *
 * <p>So does a table with {@link OpenWriters} on another node. That news travels as changes in two
 * caches that do not exist, which nodes of release 0.1.0 ignore.
 */
final class TimestampsInvalidator
    implements Interceptor, Reader.Rewriter, OpenWriters.Observer, Follower {
  /** Past this many tables, all read as changed and the notes start again. */
  private static final int MAX_TABLES = 10_000;

  private final long id;
  private final long openedId;
  private final long closedId;
  private final InvalidationProtocol protocol;
  private final Map<Integer, Long> changedAt = new ConcurrentHashMap<>();
  private final AtomicLong allChangedAt = new AtomicLong();

  /** For each table, the nodes with an open writer, and the timestamp at which that times out. */
  private final Map<Integer, Map<Long, Long>> openUntil = new ConcurrentHashMap<>();

  TimestampsInvalidator(String name, InvalidationProtocol protocol) {
    List<Long> ids = idsOf(name);
    this.id = ids.get(0);
    this.openedId = ids.get(1);
    this.closedId = ids.get(2);
    this.protocol = protocol;
  }

  /** The region's own id, and those under which its tables open and close. */
  static List<Long> idsOf(String name) {
    return List.of(
        Message.cacheId(name),
        Message.cacheId(name + "\0opened"),
        Message.cacheId(name + "\0closed"));
  }

  void attach() {
    protocol.attach(id, this);
    protocol.attach(closedId, (sender, table, whole) -> closedBy(sender, (int) table));
    protocol.attach(openedId, (sender, table, whole) -> openedBy(sender, (int) table));
  }

  @Override
  public @Nullable Object rewrite(Object table, @Nullable Object stored) {
    // In this order, as each step back from one of these first raises the next.
    long remote = protocol.isServing() ? openUntil(table.hashCode()) : now();
    remote = Math.max(remote, changedAt.getOrDefault(table.hashCode(), 0L));
    remote = Math.max(remote, allChangedAt.get());
    long earliest = protocol.degradation.earliestResult();
    if (earliest != Timeline.NEVER) {
      long millis = protocol.timeline.epochMillisAt(earliest);
      remote = Math.max(remote, TimestampsRegion.lastTimestampAt(millis));
    }
    return TimestampsRegion.laterOf(stored, remote);
  }

  @Override
  public void opened(Object table) {
    protocol.outbox.keyChanged(openedId, table.hashCode());
  }

  @Override
  public void closed(Object table) {
    protocol.outbox.keyChanged(closedId, table.hashCode());
  }

  @Override
  public void committed(Object table) {
    protocol.outbox.keyChanged(id, table.hashCode());
  }

  @Override
  public Decision decide(
      Origin origin, Entry<?, ?> entry, @Nullable Object oldValue, Object value) {
    removed(origin, entry.key);
    return Decision.STORE;
  }

  @Override
  public void removed(Origin origin, Object table) {
    if (origin != Origin.SWEEP) {
      committed(table);
    }
  }

  @Override
  public void afterClear() {
    protocol.outbox.cleared(id);
  }

  @Override
  public synchronized void drop(long sender, long tableHash, boolean whole) {
    if (changedAt.size() == MAX_TABLES) {
      distrustBefore(Timeline.NEVER);
    }
    changedAt.merge((int) tableHash, now(), Math::max);
  }

  @Override
  public synchronized void distrustBefore(long stamp) {
    allChangedAt.accumulateAndGet(now(), Math::max);
    changedAt.clear();
  }

  private synchronized void openedBy(long sender, int table) {
    if (openUntil.size() == MAX_TABLES) {
      distrustBefore(Timeline.NEVER);
      openUntil.clear();
    }
    Map<Long, Long> nodes = openUntil.computeIfAbsent(table, unused -> new ConcurrentHashMap<>());
    long timeout = protocol.timeline.epochMillis() + SoftLocks.TIMEOUT.toMillis();
    nodes.put(sender, TimestampsRegion.lastTimestampAt(timeout));
    nodes.keySet().removeIf(node -> node != sender && !protocol.knows(node));
  }

  private synchronized void closedBy(long sender, int table) {
    drop(sender, table, false);
    Map<Long, Long> nodes = openUntil.get(table);
    if (nodes != null && nodes.remove(sender) != null && nodes.isEmpty()) {
      openUntil.remove(table);
    }
  }

  /** A node that has left or is forgotten will never close its tables under that name. */
  private long openUntil(int table) {
    long until = 0;
    for (Map.Entry<Long, Long> node : openUntil.getOrDefault(table, Map.of()).entrySet()) {
      if (node.getValue() > until && protocol.knows(node.getKey())) {
        until = node.getValue();
      }
    }
    return until;
  }

  private long now() {
    return TimestampsRegion.lastTimestampAt(protocol.timeline.epochMillis());
  }
}
