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
 * <p>Fences are charged. Past their allowance the oldest are <em>merged</em> into one time, and no
 * absent key then takes a row from a session that began before it.
 *
 * <p>A key's guard changes under its claim. The monitor is taken before the budget's lock.
 */
public final class SoftLockGuard implements Interceptor {
  private static final int STEPS_PER_SWEEP = 1024;
  private static final long NONE_MERGED = Long.MIN_VALUE;

  /** A hold has its entry, and a fence the wall-clock time at which it was raised. */
  private record Guard(long until, long bytes, long raisedAt, @Nullable Entry<?, ?> held) {}

  private final Store<?, ?> store;
  private final Budget budget;
  private final GraphWeigher weigher;
  private final FenceAllowance allowance;

  // Both are in order of age, which is the order in which they end.
  private Map<Object, Guard> holds = new LinkedHashMap<>();
  private Map<Object, Guard> fences = new LinkedHashMap<>();
  private int mostGuards;
  private long mergedRaisedAt = NONE_MERGED;
  private long mergedUntil;
  private Reaper.@Nullable Alarm alarm;

  /** Whether this cache has ever been given a lock. Until then nothing here costs anything. */
  private volatile boolean inUse;

  /** The last class found to be no lock. Racy, as any such class will do. */
  private Class<?> ordinaryClass = Object.class;

  public SoftLockGuard(Store<?, ?> store, GraphWeigher weigher) {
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
    boolean held = lock && SoftLocks.isHeld(value);
    // The record, the map's node and slots, which take about as much as ten references, and the
    // key.
    long bytes =
        budget.sizes().array(long.class, 3)
            + budget.sizes().array(Object.class, 10)
            + weigher.weigh(entry.key, entry.key, budget.maxWeight());
    guard(entry, held, bytes, budget.ticker().now());
    return held ? Decision.HOLD : Decision.ADMIT;
  }

  @Override
  public void removed(Origin origin, Object key) {
    if (inUse) {
      drop(key);
    }
  }

  @Override
  public synchronized void beforeClear() {
    holds.values().forEach(this::end);
    fences.values().forEach(this::end);
    holds = new LinkedHashMap<>();
    fences = new LinkedHashMap<>();
    mergedRaisedAt = NONE_MERGED;
    if (alarm != null) {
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
    if (!lock) {
      ordinaryClass = value.getClass();
    }
    return lock;
  }

  private synchronized boolean isFenced(Object key, Object value, long now) {
    Guard guard = fences.getOrDefault(key, holds.get(key));
    if (guard != null && guard.until > now) {
      return true;
    }
    return mergedRaisedAt != NONE_MERGED
        && mergedUntil > now
        && SoftLocks.readSince(value).orElse(Long.MAX_VALUE) <= mergedRaisedAt;
  }

  private synchronized void guard(Entry<?, ?> entry, boolean held, long bytes, long now) {
    inUse = true;
    drop(entry.key);
    long until = ExpiryCalculator.deadline(now, HOLD_NANOS);
    var guard = new Guard(until, bytes, System.currentTimeMillis(), held ? entry : null);
    (held ? holds : fences).put(entry.key, guard);
    charge(guard, bytes);
    if (!held) {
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
      mergedRaisedAt = Math.max(mergedRaisedAt, fence.raisedAt);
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
