package io.cuckooclock.internal.cluster;

import io.cuckooclock.internal.hibernate.HibernateWrites;
import io.cuckooclock.internal.hibernate.SoftLocks;
import io.cuckooclock.internal.settings.Text;
import io.cuckooclock.internal.store.Interceptor;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.support.Log;
import io.cuckooclock.internal.table.Entry;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One cache's part in the protocol. Of each write it asks two things.
 *
 * <p><b>Is it a change?</b> Then the other nodes are told. A load is not, so readers leave each
 * other alone.
 *
 * <p><b>Since when is its value known?</b> If a remote change of the key has arrived since, the
 * value may be the old one, and is refused. The answer comes from Hibernate's timestamps, or from
 * the thread's miss. A value that is made under the key's claim needs none, as a remote change
 * voids the write. That also settles the race with one that arrives after the question.
 *
 * <p>Hibernate's locks are always stored and never dropped. They are no data, and it takes the lock
 * to tell the row that replaces it from a load.
 */
final class CacheInvalidator implements Interceptor, Follower {
  /** Stands for the stamp of a value whose age nothing tells. */
  private static final long UNKNOWN = -1;

  private static final KeyDigests DIGESTS = new KeyDigests();

  private final String name;
  private final long id;
  private final boolean sendsEveryPut;
  private final Store<?, ?> store;
  private final InvalidationProtocol protocol;
  private final KeyIndex index = new KeyIndex();
  private final Cursor cursor;
  private final RefusalWatch refusals;

  /** The stamp of the last time that any key may have changed. */
  private final AtomicLong clearedAt = new AtomicLong(Timeline.NEVER);

  private volatile boolean warned;

  /** Whether Hibernate has stored anything here. */
  private volatile boolean region;

  CacheInvalidator(
      String name, boolean sendsEveryPut, Store<?, ?> store, InvalidationProtocol protocol) {
    this.name = name;
    this.id = Message.cacheId(name);
    this.sendsEveryPut = sendsEveryPut;
    this.store = store;
    this.protocol = protocol;
    this.cursor = new Cursor(store);
    this.refusals = new RefusalWatch(name);
  }

  @Override
  public void missed(Object key) {
    protocol.misses.record(missId(DIGESTS.of(key), key), protocol.timeline.latestStamp());
  }

  @Override
  public long stamp() {
    return protocol.timeline.latestStamp();
  }

  /** Out of step, nothing tells of changes, so a load is good only while it is within the bound. */
  @Override
  public boolean outdates(Object key, long stamp, long ageNanos) {
    return !isUnchangedSince(changeId(DIGESTS.of(key), key), stamp)
        || (!protocol.isServing() && ageNanos / 1000 > protocol.timing.bound());
  }

  @Override
  public Decision decide(
      Origin origin, Entry<?, ?> entry, @Nullable Object oldValue, Object value) {
    if (protocol.timing.degrades() && !region && HibernateWrites.isHibernates(entry.key, value)) {
      region = true;
    }
    if (!announceAndCheck(origin, entry.key, oldValue, value)) {
      return Decision.REFUSE;
    }
    // While entries are hidden, a key that seems new may have been here all along.
    return protocol.isServing() ? Decision.STORE : Decision.ADMIT;
  }

  /** Returns false if the value may be stale. */
  private boolean announceAndCheck(
      Origin origin, Object key, @Nullable Object oldValue, Object value) {
    long digest = DIGESTS.of(key);
    long missedAt = takeMiss(digest, key);
    if (SoftLocks.isLock(value)) {
      announce(digest, key);
      return true;
    }
    OptionalLong lockedAt = SoftLocks.heldSince(oldValue);
    boolean change =
        switch (origin) {
          case LOAD, ATOMIC, COMPUTED, RESULT -> false;
          case PUT ->
              (sendsEveryPut && !HibernateWrites.isQueryResult(value))
                  || lockedAt.isPresent()
                  || (missedAt == UNKNOWN && !HibernateWrites.isHibernates(key, value));
          default -> true;
        };
    if (change) {
      announce(digest, key);
    }
    if (!protocol.isStoring()) {
      return false;
    } else if (origin == Origin.LOAD
        || origin == Origin.RESULT
        || origin == Origin.UPDATE
        || (origin == Origin.COMPUTED && missedAt == UNKNOWN)) {
      return true;
    }
    long keyId = changeId(digest, key);
    if (lockedAt.isPresent()) {
      // The row's own timestamp is from after its commit, which another node's may have followed.
      return isUnchangedSince(keyId, protocol.timeline.stampAt(lockedAt.getAsLong()));
    }
    if (HibernateWrites.isNaturalId(key) && hasChangedLately(keyId)) {
      // It may come from a hit on its entity, whose change the writer announces only afterwards.
      return false;
    }
    OptionalLong readAt = SoftLocks.readSince(value);
    if (readAt.isPresent()) {
      return isUnchangedSince(keyId, protocol.timeline.stampAt(readAt.getAsLong()))
          && (isUnchangedSince(keyId, UNKNOWN) || !HibernateWrites.isInserting());
    }
    boolean unchanged = isUnchangedSince(keyId, missedAt);
    if (change && origin == Origin.PUT) {
      refusals.count(!unchanged && hasChangedLately(keyId));
    }
    return unchanged;
  }

  @Override
  public void removed(Origin origin, Object key) {
    if (origin != Origin.SWEEP) {
      long digest = DIGESTS.of(key);
      takeMiss(digest, key);
      announce(digest, key);
    }
  }

  /** Announces the id's hash and not its whole digest, as Hibernate's key shares only the hash. */
  @Override
  public void operatorEvicts(@Nullable Object evicted) {
    if (evicted != null) { // a clear is announced when it is done
      protocol.outbox.keyChanged(id, (int) orHashCode(DIGESTS.of(evicted), evicted));
    }
  }

  @Override
  public void afterClear() {
    protocol.outbox.cleared(id);
  }

  @Override
  public int overhead(Object key) {
    return digestIfIndexed(key) == KeyDigests.NONE ? 0 : KeyIndex.BYTES_PER_KEY;
  }

  @Override
  public void linked(Object key, boolean joined) {
    long digest = joined || !index.isEmpty() ? digestIfIndexed(key) : KeyDigests.NONE;
    if (digest != KeyDigests.NONE) {
      index.count((int) digest, key.hashCode(), joined ? 1 : -1);
    }
  }

  @Override
  public void drop(long sender, long digest, boolean whole) {
    int keyHash = (int) digest;
    Predicate<Object> changed =
        key -> {
          long own = DIGESTS.of(key);
          return (whole && own != KeyDigests.NONE)
              ? own == digest
              : (int) orHashCode(own, key) == keyHash;
        };
    IntConsumer drop =
        hashCode -> store.drop(hashCode, changed, (key, value) -> SoftLocks.isLock(value));
    drop.accept(keyHash);
    index.forEachHashCode(keyHash, drop);
  }

  @Override
  public void distrustBefore(long stamp) {
    clearedAt.accumulateAndGet(stamp, Math::max);
  }

  @Override
  public void empty() {
    cursor.clear();
  }

  @Override
  public void setSuspended(boolean suspended) {
    cursor.setSuspended(suspended);
  }

  @Override
  public void age(long micros) {
    double lap = (double) (region ? protocol.timing.regionLap() : protocol.timing.lap());
    cursor.advance(micros / lap, protocol.timing.mostLag() / lap);
  }

  @Override
  public boolean sweep() {
    return cursor.sweep();
  }

  /**
   * A value of unknown age is taken to be as old as the slowest load. But that would shut out every
   * key for a minute after a clear, so against what is not this key's own change it is a bound old.
   */
  private boolean isUnchangedSince(long keyId, long stamp) {
    long keyChangedAt = protocol.recentChanges.changedAt(keyId);
    long anyChangedAt = Math.max(protocol.recentChanges.forgottenAt(keyId), clearedAt.get());
    if (stamp != UNKNOWN) {
      return Math.max(keyChangedAt, anyChangedAt) <= stamp
          && protocol.degradation.earliestLoad() <= stamp;
    }
    return isOlder(keyChangedAt, Timing.SLOWEST_LOAD)
        && isOlder(anyChangedAt, protocol.timing.bound());
  }

  private boolean hasChangedLately(long keyId) {
    return !isOlder(protocol.recentChanges.changedAt(keyId), Timing.SLOWEST_LOAD);
  }

  private boolean isOlder(long stamp, long age) {
    return stamp == Timeline.NEVER || protocol.timeline.latestStamp() - stamp > age;
  }

  /** Returns when this thread missed the key, or {@link #UNKNOWN}. A miss is filled only once. */
  private long takeMiss(long digest, Object key) {
    long stamp = protocol.misses.take(missId(digest, key));
    return isOlder(stamp, Timing.SLOWEST_LOAD) ? UNKNOWN : stamp;
  }

  private void announce(long digest, Object key) {
    if (digest != KeyDigests.NONE) {
      if (KeyDigests.isComposite(key)) {
        protocol.outbox.digestChanged(id, digest);
      } else {
        protocol.outbox.keyChanged(id, (int) digest);
      }
      return;
    }
    afterClear();
    if (!warned) {
      warned = true;
      Log.warn(
          "In cache "
              + Text.quote(name)
              + ", other nodes cannot find a key of "
              + key.getClass()
              + " by its content, so each change of such a key clears the cache there. Build keys"
              + " from strings, numbers, enums, dates and records.");
    }
  }

  private long digestIfIndexed(Object key) {
    if (KeyDigests.isPlain(key)) {
      return KeyDigests.NONE;
    }
    long digest = DIGESTS.of(key);
    return (int) digest == key.hashCode() ? KeyDigests.NONE : digest;
  }

  private long changeId(long digest, Object key) {
    int keyHash = (int) orHashCode(digest, key);
    return RecentChanges.id(id, keyHash);
  }

  private long missId(long digest, Object key) {
    return RecentMisses.id(id, orHashCode(digest, key));
  }

  private static long orHashCode(long digest, Object key) {
    return digest == KeyDigests.NONE ? key.hashCode() : digest;
  }
}
