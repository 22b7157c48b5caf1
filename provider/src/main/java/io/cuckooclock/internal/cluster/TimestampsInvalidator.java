package io.cuckooclock.internal.cluster;

import io.cuckooclock.internal.hibernate.TimestampsRegion;
import io.cuckooclock.internal.store.Interceptor;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Reader;
import io.cuckooclock.internal.table.Entry;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The part of Hibernate's timestamps region, which holds when each table last changed. There an
 * absent key means "never", so dropping one would bring old query results back.
 *
 * <p>The region itself is therefore left alone. A remote change is noted here at its arrival, on
 * this node's clock, and a read gives the later of the two times. After a doubt every table reads
 * as changed, also one that this node has never heard of.
 */
final class TimestampsInvalidator
    implements Interceptor, Reader.Rewriter, InvalidationProtocol.Follower {
  /** Past this many tables, all read as changed and the notes start again. */
  private static final int MAX_TABLES = 10_000;

  private final long id;
  private final InvalidationProtocol protocol;
  private final Map<Integer, Long> changedAt = new ConcurrentHashMap<>();
  private final AtomicLong allChangedAt = new AtomicLong();

  TimestampsInvalidator(String name, InvalidationProtocol protocol) {
    this.id = Message.cacheId(name);
    this.protocol = protocol;
  }

  @Override
  public @Nullable Object rewrite(Object table, @Nullable Object stored) {
    // In this order, as each step back from one of these first raises the next.
    long remote = protocol.isInStep() ? changedAt.getOrDefault(table.hashCode(), 0L) : now();
    remote = Math.max(remote, allChangedAt.get());
    boolean superseded = stored == null ? remote > 0 : stored instanceof Long own && remote > own;
    return superseded ? (Object) remote : stored;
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
      protocol.outbox.keyChanged(id, table.hashCode());
    }
  }

  @Override
  public void afterClear() {
    protocol.outbox.cleared(id);
  }

  @Override
  public synchronized void drop(int tableHash) {
    if (changedAt.size() == MAX_TABLES) {
      startAfresh(Timeline.NEVER);
    }
    changedAt.merge(tableHash, now(), Math::max);
  }

  @Override
  public synchronized void startAfresh(long stamp) {
    allChangedAt.accumulateAndGet(now(), Math::max);
    changedAt.clear();
  }

  private long now() {
    return TimestampsRegion.lastTimestampAt(protocol.timeline.epochMillis());
  }
}
