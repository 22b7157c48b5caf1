package io.cuckooclock.internal.hibernate;

import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.store.ExpiryCalculator;
import io.cuckooclock.internal.store.Interceptor;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.TimedEntry;
import io.cuckooclock.internal.weighing.GraphWeigher;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Stops a slow reader from restoring an old row after eviction or expiry has taken the new one.
 *
 * <p>Hibernate caches a loaded row whenever its key is absent, and relies on a lock, or on the row
 * that replaced the lock, being there to stop it. So for a minute a held lock is <em>held</em> in
 * the cache, and whatever follows a lock leaves a <em>fence</em>: while that key is absent, it
 * takes no value but a lock. The fence is raised with the write, so eviction and expiry need do
 * nothing.
 *
 * <p>Hibernate takes no lock for a bulk update, or for the natural id of a deleted row. It only
 * clears the region or removes the key, which leaves a <em>lenient</em> fence: one that refuses
 * only rows from sessions that began before it. Such a row is refused over a released lock too,
 * where Hibernate would let it pass for having a higher version than the lock remembers.
 *
 * <p>Anyone may empty a region. That removes a held lock, or its transaction would cache a row that
 * a bulk update has since changed. But the key's hold stays, and acts as a fence until Hibernate
 * releases the lock. An operator's eviction of an id leaves locks in place, and puts a lenient
 * fence around the whole region, which also refuses an older row that would replace a lock.
 *
 * <p>Fences are charged. Past their allowance the oldest are <em>merged</em> into one time, and no
 * absent key then takes a row from a session that began before it.
 *
 * <p>A key's guard changes under its claim. The monitor is taken before the budget's lock.
 */
public final class SoftLockGuard implements Interceptor {
  private static final int STEPS_PER_SWEEP = 1024;
  private static final long NONE_MERGED = Long.MIN_VALUE;
  private static final long NO_THREAD = -1;

  /**
   * @param since for a hold, the {@link System#nanoTime} at which the key was locked; for a fence,
   *     the wall-clock millisecond in which it was raised
   * @param held a hold's entry
   * @param thread for a lenient fence, the one that raised it, or else {@link #NO_THREAD}
   */
  private record Guard(
      long until,
      long bytes,
      long since,
      @Nullable Entry<?, ?> held,
      boolean lenient,
      long thread) {
    /** Within the fence's own millisecond, only its thread's session is known to be the later. */
    boolean isAfter(long sessionStart) {
      return sessionStart < since
          || (sessionStart == since && thread != Thread.currentThread().getId());
    }

    Guard madeLenient() {
      return new Guard(until, bytes, since, held, true, thread);
    }
  }

  private final Store<?, ?> store;
  private final Budget budget;
  private final GraphWeigher weigher;
  private final FenceAllowance allowance;
  private final LongConsumer beforeRelease;

  // Both are in order of age, which is the order in which they end.
  private Map<Object, Guard> holds = new LinkedHashMap<>();
  private Map<Object, Guard> fences = new LinkedHashMap<>();
  private int mostGuards;
  private long mergedRaisedAt = NONE_MERGED;
  private long mergedUntil;

  /**
   * Until then no inserted row is cached, as nothing tells its age. It is set when a key has
   * changed that has no fence of its own: a clear has dropped the fence, or only the id is known.
   */
  private long noInsertsUntil = Long.MIN_VALUE;

  /** The lenient fence around the whole region, which is not charged. */
  private @Nullable Guard cleared;

  private Reaper.@Nullable Alarm alarm;

  /** Whether this cache has been given a lock or a row. Until then nothing here costs anything. */
  private volatile boolean inUse;

  /** Whether it has been given anything. Until then it may be a region with a load under way. */
  private volatile boolean written;

  /** The last class found to be no lock. Racy, as any such class will do. */
  private Class<?> ordinaryClass = Object.class;

  /** The consumer is {@link OpenWriters#releasing}, of every timestamps region. */
  public SoftLockGuard(Store<?, ?> store, GraphWeigher weigher, LongConsumer beforeRelease) {
    this.beforeRelease = beforeRelease;
    this.store = store;
    this.budget = store.budget();
    this.weigher = weigher;
    this.allowance = new FenceAllowance(budget);
  }

  @Override
  public boolean isLock(Object stored) {
    return inUse && isSoftLock(stored);
  }

  @Override
  public Decision decide(
      Origin origin, Entry<?, ?> entry, @Nullable Object oldValue, Object value) {
    boolean lock = isSoftLock(value);
    if (!lock && (oldValue == null || !isLock(oldValue))) {
      boolean fenced =
          inUse && oldValue == null && isFenced(entry.key, value, budget.ticker().now());
      return fenced ? Decision.REFUSE : Decision.STORE;
    }
    if (!lock && oldValue != null && SoftLocks.isOlderThanRelease(value, oldValue)) {
      guard(entry.key, null, /* lenient= */ true);
      return Decision.REFUSE;
    }
    boolean held = lock && SoftLocks.isHeld(value);
    if (!held && (lock || (oldValue != null && SoftLocks.isHeld(oldValue)))) {
      beforeRelease.accept(lockedAt(entry.key));
    }
    if (!lock && isOlderThanRegionFence(value, oldValue, budget.ticker().now())) {
      guard(entry.key, null, /* lenient= */ true);
      return Decision.REFUSE;
    }
    guard(entry.key, held ? entry : null, /* lenient= */ false);
    return held ? Decision.HOLD : Decision.ADMIT;
  }

  @Override
  public boolean ignores(Object value) {
    return value.getClass() == ordinaryClass && !inUse; // a row's class is noted after inUse
  }

  @Override
  public void removed(Origin origin, Object key) {
    if (origin == Origin.SWEEP) {
      if (inUse) {
        relax(key);
      }
    } else if (!written) {
      fenceRegion();
    } else if (inUse && !isHeld(key)) {
      guard(key, null, /* lenient= */ true);
    }
  }

  @Override
  public synchronized void operatorEvicts(@Nullable Object id) {
    fenceRegion();
    noInsertsUntil = until();
  }

  @Override
  public synchronized void beforeClear() {
    for (Guard fence : fences.values()) {
      noInsertsUntil = Math.max(noInsertsUntil, fence.until);
      end(fence);
    }
    fences = new LinkedHashMap<>();
    mergedRaisedAt = NONE_MERGED;
    fenceRegion();
    if (store.isClosed()) {
      holds.values().forEach(this::end);
      holds = new LinkedHashMap<>();
    }
    if (alarm != null && holds.isEmpty()) {
      alarm.cancel();
    }
  }

  /** Ends the guards whose time is up, and merges the fences that are over the allowance. */
  @Override
  public void cleanUp() {
    for (boolean more = inUse; more; ) {
      more = sweepSome(budget.ticker().now()) || mergeOldest();
    }
  }

  private boolean isSoftLock(Object value) {
    if (value.getClass() == ordinaryClass) {
      return false;
    }
    boolean lock = SoftLocks.isLock(value);
    if (!inUse && (lock || SoftLocks.isRow(value))) {
      inUse = true;
    }
    if (!written) {
      written = true;
    }
    if (!lock) {
      ordinaryClass = value.getClass();
    }
    return lock;
  }

  private synchronized boolean isFenced(Object key, Object value, long now) {
    long sessionStart = SoftLocks.readSince(value).orElse(Long.MAX_VALUE);
    Guard guard = fences.getOrDefault(key, holds.get(key));
    if (guard != null
        && guard.until > now
        // An inserted row bears the time of its put, however long ago it was committed.
        && (!guard.lenient || guard.isAfter(sessionStart) || HibernateWrites.isInserting())) {
      return true;
    }
    return isRegionFenced(sessionStart, now)
        || (mergedRaisedAt != NONE_MERGED && mergedUntil > now && sessionStart <= mergedRaisedAt)
        || (noInsertsUntil > now && HibernateWrites.isInserting());
  }

  /** For a row that replaces a lock. An update's row is as old as its lock, whatever it says. */
  private synchronized boolean isOlderThanRegionFence(Object row, @Nullable Object lock, long now) {
    long readAt = SoftLocks.readSince(row).orElse(Long.MAX_VALUE);
    return isRegionFenced(SoftLocks.heldSince(lock).orElse(readAt), now);
  }

  private synchronized boolean isRegionFenced(long sessionStart, long now) {
    return cleared != null && cleared.until > now && cleared.isAfter(sessionStart);
  }

  /** A lock that has been lost may be of any age. */
  private synchronized long lockedAt(Object key) {
    Guard hold = holds.get(key);
    return hold == null ? System.nanoTime() - HOLD_NANOS : hold.since;
  }

  private synchronized void fenceRegion() {
    cleared = fence(0, /* lenient= */ true);
  }

  private Guard fence(long bytes, boolean lenient) {
    long thread = lenient ? Thread.currentThread().getId() : NO_THREAD;
    return new Guard(until(), bytes, System.currentTimeMillis(), null, lenient, thread);
  }

  private long until() {
    return ExpiryCalculator.deadline(budget.ticker().now(), HOLD_NANOS);
  }

  /** A key that was swept may be loaded again, but still not by a reader from before its change. */
  private synchronized void relax(Object key) {
    fences.computeIfPresent(key, (unused, fence) -> fence.madeLenient());
  }

  private synchronized boolean isHeld(Object key) {
    return holds.containsKey(key);
  }

  /** Holds the entry or, without one, raises a fence. */
  private void guard(Object key, @Nullable Entry<?, ?> held, boolean lenient) {
    // The record, the map's node and slots, which take about as much as ten references, and the
    // key.
    long bytes =
        budget.sizes().array(long.class, 5)
            + budget.sizes().array(Object.class, 10)
            + weigher.weigh(key, key, budget.maxWeight());
    guard(key, held, lenient, bytes);
  }

  private synchronized void guard(
      Object key, @Nullable Entry<?, ?> held, boolean lenient, long bytes) {
    Guard earlier = holds.get(key);
    drop(key);
    Guard guard;
    if (held == null) {
      guard = fence(bytes, lenient);
      fences.put(key, guard);
    } else {
      long lockedAt = earlier == null ? System.nanoTime() : earlier.since;
      guard = new Guard(until(), bytes, lockedAt, held, false, NO_THREAD);
      holds.put(key, guard);
    }
    charge(guard, bytes);
    if (held == null) {
      mergeOldest();
    }
    mostGuards = Math.max(mostGuards, holds.size() + fences.size());
    setAlarm(HOLD_NANOS);
  }

  /** Returns whether there is more to merge. */
  private synchronized boolean mergeOldest() {
    Iterator<Guard> oldest = fences.values().iterator();
    for (int step = 0; oldest.hasNext() && allowance.isExceeded(); step++) {
      if (step == STEPS_PER_SWEEP) {
        return true;
      }
      Guard fence = oldest.next();
      mergedRaisedAt = Math.max(mergedRaisedAt, fence.since);
      mergedUntil = Math.max(mergedUntil, fence.until);
      oldest.remove();
      end(fence);
    }
    return false;
  }

  /** Returns whether more guards are due. */
  private synchronized boolean sweepSome(long now) {
    long next = Math.min(endDue(holds, now), endDue(fences, now));
    if (holds.size() + fences.size() < mostGuards / 2) { // a map never gives its table back
      holds = new LinkedHashMap<>(holds);
      fences = new LinkedHashMap<>(fences);
      mostGuards = holds.size() + fences.size();
    }
    if (next != TimedEntry.NEVER) {
      setAlarm(Math.max(0, next - now));
    }
    return next <= now;
  }

  /** Returns when the oldest guard left ends. */
  private long endDue(Map<Object, Guard> guards, long now) {
    Iterator<Guard> oldest = guards.values().iterator();
    for (int step = 0; oldest.hasNext(); step++) {
      Guard guard = oldest.next();
      if (guard.until > now || step == STEPS_PER_SWEEP) {
        return guard.until;
      }
      oldest.remove();
      end(guard);
    }
    return TimedEntry.NEVER;
  }

  /** The caller owns the key, and charges or removes its entry, which ends any hold. */
  private synchronized void drop(Object key) {
    Guard guard = holds.containsKey(key) ? holds.remove(key) : fences.remove(key);
    if (guard != null) {
      charge(guard, -guard.bytes);
    }
  }

  private void end(Guard guard) {
    charge(guard, -guard.bytes);
    if (guard.held != null) {
      store.endHold(guard.held);
    }
  }

  private void charge(Guard guard, long bytes) {
    store.addFixedOverhead(bytes);
    if (guard.held == null) {
      allowance.add(bytes);
    }
  }

  private void setAlarm(long delayNanos) {
    Reaper reaper = budget.reaper();
    if (reaper != null) {
      if (alarm == null) {
        alarm = reaper.alarm(() -> sweepSome(budget.ticker().now()));
      }
      alarm.ringWithin(delayNanos);
    }
  }
}
