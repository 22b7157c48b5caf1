package io.cuckooclock.internal.cache;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.budget.ChargeKind;
import io.cuckooclock.internal.budget.ChargeResult;
import io.cuckooclock.internal.cache.SoftLockGuard.Decision;
import io.cuckooclock.internal.events.Failures;
import io.cuckooclock.internal.stats.CounterStripe;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Mark;
import io.cuckooclock.internal.table.Table;
import io.cuckooclock.internal.table.TimedEntry;
import javax.cache.event.EventType;
import org.jspecify.annotations.Nullable;

/**
 * One key's way through the write path, from claim to release. An operation opens a write, looks at
 * the current value, and says what it wants; all the rest is here.
 *
 * <pre>
 * claim, expire what is dead, [decide], stage (weigh, lifetime), writer, commit, report, release
 * </pre>
 *
 * <p>Whatever can fail comes before the commit. From the commit on nothing throws: a listener's
 * failure is kept until the key is released. {@link #current} is the value in this call's order of
 * events. A {@link Mark} takes effect after the call, so it is obeyed last, in {@link #release}.
 */
final class Write<K, V> implements AutoCloseable {
  /** Leaves the lifetime to the expiry policy. */
  static final long BY_POLICY = Long.MIN_VALUE;

  private final Store<K, V> store;
  private final Entry<K, V> entry;
  private final Origin origin;
  private final long startTime;
  private final int oldWeight;
  private @Nullable V current;
  private long now;

  private @Nullable V staged;
  private int weight;
  private long lifetime;

  private boolean wrote;
  private boolean released;
  private @Nullable Throwable failure;

  private Write(Store<K, V> store, Entry<K, V> owned, Origin origin, long startTime) {
    this.store = store;
    this.entry = owned;
    this.origin = origin;
    this.startTime = startTime;
    this.oldWeight = owned.weight();
    this.current = owned.ownersValue();
  }

  /** Claims the key, waiting for its owner if it has one. */
  static <K, V> Write<K, V> open(Store<K, V> store, K key, Origin origin) {
    int hash = Table.hash(key);
    Write<K, V> write;
    while ((write = tryOpen(store, key, hash, origin)) == null) {
      store.awaitRelease(key, hash);
    }
    return write;
  }

  /** Null if the key has an owner. */
  static <K, V> @Nullable Write<K, V> tryOpen(Store<K, V> store, K key, int hash, Origin origin) {
    CounterStripe stripe = store.counters.stripe();
    long startTime = stripe == null ? CounterStripe.UNTIMED : stripe.startWrite();
    Entry<K, V> entry = store.table.find(key, hash);
    if (entry == null) {
      entry =
          store.table.tryAdd(origin == Origin.MODIFY ? key : store.copyPolicy.copyKey(key), hash);
    } else if (!entry.tryClaim()) {
      return null;
    }
    return entry == null ? null : adopt(store, entry, origin, startTime);
  }

  /** Starts a write on an entry that the current thread has just claimed. */
  static <K, V> Write<K, V> adopt(
      Store<K, V> store, Entry<K, V> owned, Origin origin, long startTime) {
    var write = new Write<>(store, owned, origin, startTime);
    try {
      write.see();
    } catch (Throwable e) {
      write.release();
      throw e;
    }
    return write;
  }

  /** Removes a dead entry that the current thread has claimed. Returns a listener's failure. */
  static <K, V> @Nullable Throwable expire(Store<K, V> store, Entry<K, V> owned) {
    var write = new Write<>(store, owned, Origin.SWEEP, CounterStripe.UNTIMED);
    try {
      write.expireCurrent();
    } finally {
      write.release();
    }
    return write.failure;
  }

  /** Gives back an entry that the current thread has claimed, obeying any mark left meanwhile. */
  static <K, V> void releaseUnchanged(Store<K, V> store, Entry<K, V> owned) {
    new Write<>(store, owned, Origin.SWEEP, CounterStripe.UNTIMED).release();
  }

  /** The stored value, uncopied; null if the key is absent. */
  @Nullable V current() {
    return current;
  }

  /** As {@link #current}, counted as a hit or a miss. */
  @Nullable V lookUp() {
    CounterStripe stripe = store.counters.stripe();
    if (stripe != null) {
      stripe.countRead(current != null, CounterStripe.UNTIMED);
    }
    return current;
  }

  /** Treats the current value as read. */
  void access() {
    if (current == null) {
      return;
    }
    if (entry instanceof TimedEntry<K, V> timed && store.expiryCalculator.mayChangeOnAccess()) {
      long deadline = timed.deadline();
      now = store.ticker.now(); // a processor may have run for long, while others read the key
      if (deadline > now) {
        store.reader.renew(timed, current, deadline, now);
      }
    }
    store.account.recordHit(entry);
  }

  /** Writes the caller's value through and stores it. */
  void put(K key, V value, long givenLifetime) {
    stage(store.takeIn(value), givenLifetime);
    store.backend.write(key, value);
    commit(origin);
  }

  /** Stores a loader's value. */
  void load(V value) {
    store.copyPolicy.checkValue(value);
    stage(store.takeIn(value), BY_POLICY);
    commit(Origin.LOAD);
  }

  /** Deletes the key through the writer, and removes it. */
  void remove(K key) {
    store.backend.delete(key);
    commitRemoval();
  }

  /** Does all that can fail for a value that is already the cache's own. */
  void stage(V stored, long givenLifetime) {
    Coherence coherence = store.coherence;
    weight =
        store.weights.of(entry.key, stored, coherence == null ? 0 : coherence.overhead(entry.key));
    if (givenLifetime != BY_POLICY) {
      lifetime = givenLifetime;
    } else if (current == null || store.guards.protects(current)) {
      lifetime =
          store.expiryCalculator.onCreation(); // a lock's deadline is the guard's, not the row's
    } else {
      lifetime = store.expiryCalculator.onUpdate();
    }
    staged = store.timestampOrder == null ? stored : store.timestampOrder.order(stored);
  }

  /** Makes the staged value the key's, or else leaves the key absent. */
  void commit(Origin source) {
    V value = requireNonNull(staged);
    V old = current;
    if (entry instanceof TimedEntry) {
      now = store.ticker.now();
    }
    boolean permitted = tellOtherNodes(source, old, value);
    Decision decision = store.guards.rule(entry, old, value);
    if (decision == Decision.HELD) {
      lifetime = Math.max(lifetime, store.guards.guardNanos());
    }

    ChargeResult result;
    if (!permitted || decision == Decision.FENCED || lifetime == 0) {
      result = ChargeResult.NOT_ADMITTED;
    } else if (weight == EntryWeigher.TOO_HEAVY) {
      result = ChargeResult.TOO_LARGE;
    } else {
      result = publish(value, decision);
    }
    if (result != ChargeResult.STORED) {
      vacate();
    }
    if (old != null || lifetime != 0) {
      reportPut(source, old, value, result);
    }
  }

  void commitRemoval() {
    V old = current;
    store.guards.end(entry.key);
    if (old == null) {
      store.account.forget(entry.hash);
    } else {
      vacate();
    }
    if (store.coherence != null && origin != Origin.SWEEP) {
      store.coherence.removed(entry.key);
    }
    if (old != null) {
      reportRemoval(old);
    }
  }

  /** Releases the key, and throws what a synchronous listener threw. */
  @Override
  public void close() {
    release();
    store.afterWriting();
    Failures.rethrow(failure);
  }

  /** What synchronous listeners have thrown so far. */
  @Nullable Throwable failure() {
    return failure;
  }

  /** Ends the claim, and takes the entry out of the table if it is empty. May be repeated. */
  void release() {
    if (released) {
      return;
    }
    released = true;
    boolean stays = false;
    try {
      while (current != null && !stays) {
        Mark mark = entry.release();
        if (mark == null) {
          stays = true;
        } else {
          obey(mark, current);
        }
      }
    } finally {
      if (!stays) {
        discard();
      }
    }
  }

  private void discard() {
    try {
      vacate(); // may evict for the write buffer, and fail on another key
    } finally {
      store.unlink(entry);
    }
    store.account.settleOverhead(now);
  }

  private void see() {
    if (current == null) {
      if (store.coherence != null) {
        store.coherence.arrived(entry.key);
      }
    } else if (store.reader.withholds(current)) {
      vacate();
    } else if (entry instanceof TimedEntry<K, V> timed) {
      now = store.ticker.now();
      if (timed.expireBy(now)) {
        expireCurrent();
      }
    }
  }

  /** Returns whether what the other nodes have done lets the value be stored. */
  private boolean tellOtherNodes(Origin source, @Nullable V old, V value) {
    Coherence coherence = store.coherence;
    if (coherence == null) {
      return true;
    }
    boolean writtenThrough = source != Origin.LOAD && store.backend.writesThrough();
    return coherence.storing(writtenThrough ? Origin.UPDATE : source, entry.key, old, value);
  }

  private ChargeResult publish(V value, Decision decision) {
    boolean update = current != null;
    boolean needsBudget = !update || weight != oldWeight || decision != Decision.NONE;
    if (needsBudget && !(entry instanceof TimedEntry)) {
      now = store.account.timeIfKept();
    }
    entry.setValue(value);
    current = value;
    wrote = true;
    if (entry instanceof TimedEntry<K, V> timed && lifetime != ExpiryCalculator.UNCHANGED) {
      long deadline = ExpiryCalculator.deadline(now, lifetime);
      long before = timed.replaceDeadline(deadline);
      needsBudget |= deadline < before || before == TimedEntry.DEAD;
    }
    if (update) {
      store.account.recordHit(entry);
    }
    return needsBudget
        ? store.account.charge(entry, weight, kind(update, decision), now)
        : ChargeResult.STORED;
  }

  private ChargeKind kind(boolean update, Decision decision) {
    if (decision == Decision.HELD) {
      return ChargeKind.HOLD;
    }
    if (update) {
      return ChargeKind.UPDATE;
    }
    return store.secondSighting && origin != Origin.ATOMIC && decision == Decision.NONE
        ? ChargeKind.SECOND_SIGHTING
        : ChargeKind.CREATE;
  }

  private void obey(Mark mark, V value) {
    if (mark != Mark.UNCHARGED) {
      vacate();
      if (mark == Mark.REMOVED) {
        reportRemoval(value);
      }
    } else if (store.account.isCharged(entry)) {
      return; // this call's own commit has charged it again
    } else if (entry.deadline() == TimedEntry.DEAD) {
      expireCurrent();
    } else if (wrote) { // it was the old value that had to go
      wrote = false;
      if (store.account.charge(entry, weight, ChargeKind.UPDATE, now) != ChargeResult.STORED) {
        evictCurrent(value);
      }
    } else {
      evictCurrent(value);
    }
  }

  private void evictCurrent(V value) {
    vacate();
    store.reportEviction(entry.key, value, entry.weight());
  }

  private void expireCurrent() {
    V dead = requireNonNull(current);
    vacate();
    reportExpiry(dead);
  }

  /** Makes the entry a placeholder. */
  private void vacate() {
    if (current != null) {
      entry.setValue(null);
      current = null;
      store.account.uncharge(entry);
    }
  }

  /** A write that is not stored is a put, followed at once by an expiry or an eviction. */
  private void reportPut(Origin source, @Nullable V old, V value, ChargeResult result) {
    CounterStripe stripe = store.counters.stripe();
    if (stripe != null && source != Origin.LOAD) {
      stripe.countPut(startTime);
    }
    announce(old == null ? EventType.CREATED : EventType.UPDATED, value, old);
    if (lifetime == 0) {
      reportExpiry(value);
    } else if (result != ChargeResult.STORED && result != ChargeResult.CLOSED) {
      store.reportRefusal(entry.key, value, weight, result == ChargeResult.TOO_LARGE);
    }
  }

  private void reportRemoval(V old) {
    CounterStripe stripe = store.counters.stripe();
    if (stripe != null) {
      stripe.countRemoval(startTime);
    }
    announce(EventType.REMOVED, old, old);
  }

  private void reportExpiry(V dead) {
    store.counters.countExpiration();
    announce(EventType.EXPIRED, dead, dead);
  }

  private void announce(EventType type, V value, @Nullable V old) {
    long held = (long) weight + (old == null ? 0 : oldWeight);
    Throwable thrown = store.listeners.publish(type, entry.key, value, old, held);
    if (thrown != null) {
      failure = Failures.merge(failure, thrown);
    }
  }
}
