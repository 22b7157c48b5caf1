package io.cuckooclock.internal.cache;

import io.cuckooclock.internal.budget.Account;
import io.cuckooclock.internal.eviction.HeapSizes;
import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.frameworks.Frameworks;
import io.cuckooclock.internal.frameworks.LockRules;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.TimedEntry;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stops a slow reader from restoring an old row after eviction or expiry has taken the new one.
 *
 * <p>Hibernate caches a loaded row whenever its key is absent, and relies on a lock, or on the row
 * that replaced the lock, being there to stop it. So for a time a held lock is <em>held</em> in the
 * cache, and whatever follows a lock leaves a <em>fence</em>: while that key is absent, it takes no
 * value but a lock. The fence is raised with the write, so eviction and expiry need do nothing.
 *
 * <p>Fences are charged. Past their allowance the oldest <em>fold</em> into one timestamp, and no
 * absent key then takes a row from a session that began before it.
 *
 * <p>A key's guard changes under its claim. The monitor is taken before the budget's lock.
 */
final class SoftLockGuard<K, V> {
  private static final int STEPS_PER_SWEEP = 1024;
  private static final long NO_FOLD = Long.MIN_VALUE;

  /** What the guards make of a write. */
  enum Decision {
    /** No guard is involved. */
    NONE,
    /** Refuse it. */
    FENCED,
    /** It has raised a fence; admit it, and let it live as a new entry would. */
    GUARDED,
    /** Store it whatever the budget, and keep it for the guard's time. */
    HELD
  }

  /** A hold has its entry, and a fence the timestamp that it would fold into. */
  private record Guard<K, V>(long until, long bytes, long timestamp, @Nullable Entry<K, V> held) {}

  private final Frameworks frameworks;
  private final Account<K, V> account;
  private final EntryWeigher<K, V> weights;
  private final HeapSizes sizes;
  private final long guardNanos;

  // Both are in order of age, which is the order in which they end.
  private Map<K, Guard<K, V>> holds = new LinkedHashMap<>();
  private Map<K, Guard<K, V>> fences = new LinkedHashMap<>();
  private int mostGuards;
  private long foldedTimestamp = NO_FOLD;
  private long foldedUntil;
  private Reaper.@Nullable Alarm alarm;

  /** Whether this cache has ever been given a lock. Until then nothing here costs anything. */
  private volatile boolean inUse;

  /** The last class found to be no lock. Racy, as any such class will do. */
  private Class<?> ordinaryClass = Object.class;

  SoftLockGuard(
      Frameworks frameworks, Account<K, V> account, EntryWeigher<K, V> weights, HeapSizes sizes) {
    this.frameworks = frameworks;
    this.account = account;
    this.weights = weights;
    this.sizes = sizes;
    this.guardNanos = frameworks.guardTime().toNanos();
  }

  long guardNanos() {
    return guardNanos;
  }

  boolean isLock(V value) {
    Class<?> type = value.getClass();
    if (type == ordinaryClass) {
      return false;
    }
    boolean lock = frameworks.isLock(type);
    if (!lock) {
      ordinaryClass = type;
    }
    return lock;
  }

  /** Whether this stored value is a lock, whose deadline a read must not shorten. */
  boolean protects(V stored) {
    return inUse && isLock(stored);
  }

  /** Rules on a write by the owner of the entry, and sets its guard. */
  Decision rule(Entry<K, V> entry, @Nullable V oldValue, V value) {
    boolean lock = isLock(value);
    if (!lock && !inUse) {
      return Decision.NONE;
    }
    if (!lock && oldValue == null) {
      return isFenced(entry.key, value, account.ticker().now()) ? Decision.FENCED : Decision.NONE;
    }
    if (!lock && oldValue != null && !isLock(oldValue)) {
      return Decision.NONE;
    }
    boolean held = lock && LockRules.isHeld(frameworks, value);
    guard(entry, held, recordBytes() + weights.ofKey(entry.key), account.ticker().now());
    return held ? Decision.HELD : Decision.GUARDED;
  }

  /** Ends the guard of a key that is removed. */
  void end(K key) {
    if (inUse) {
      synchronized (this) {
        drop(key);
      }
    }
  }

  synchronized void endAll() {
    holds.values().forEach(this::lapse);
    fences.values().forEach(this::lapse);
    holds = new LinkedHashMap<>();
    fences = new LinkedHashMap<>();
    foldedTimestamp = NO_FOLD;
    if (alarm != null) {
      alarm.cancel();
    }
  }

  /** Ends the guards whose time is up. */
  void sweep() {
    boolean more = inUse;
    while (more) {
      more = sweepSome(account.ticker().now());
    }
  }

  void foldToAllowance() {
    boolean more = inUse;
    while (more) {
      more = foldOldest();
    }
  }

  private synchronized boolean isFenced(K key, V value, long now) {
    Guard<K, V> guard = fences.getOrDefault(key, holds.get(key));
    if (guard != null && guard.until > now) {
      return true;
    }
    return foldedTimestamp != NO_FOLD
        && foldedUntil > now
        && frameworks.rowTimestamp(value).orElse(Long.MAX_VALUE) <= foldedTimestamp;
  }

  private synchronized void guard(Entry<K, V> entry, boolean held, long bytes, long now) {
    inUse = true;
    drop(entry.key);
    long until = ExpiryCalculator.deadline(now, guardNanos);
    if (held) {
      holds.put(entry.key, new Guard<>(until, bytes, NO_FOLD, entry));
      account.addHoldBytes(bytes);
    } else {
      long timestamp = LockRules.lastTimestampAt(System.currentTimeMillis());
      fences.put(entry.key, new Guard<>(until, bytes, timestamp, null));
      account.addFenceBytes(bytes);
      foldOldest();
    }
    mostGuards = Math.max(mostGuards, holds.size() + fences.size());
    setAlarm(guardNanos);
  }

  /** Returns whether there is more to fold. */
  private synchronized boolean foldOldest() {
    Iterator<Guard<K, V>> oldest = fences.values().iterator();
    for (int step = 0; oldest.hasNext() && account.fencesExceedAllowance(); step++) {
      if (step == STEPS_PER_SWEEP) {
        return true;
      }
      Guard<K, V> fence = oldest.next();
      foldedTimestamp = Math.max(foldedTimestamp, fence.timestamp);
      foldedUntil = Math.max(foldedUntil, fence.until);
      oldest.remove();
      refund(fence);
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
  private long endDue(Map<K, Guard<K, V>> guards, long now) {
    Iterator<Guard<K, V>> oldest = guards.values().iterator();
    for (int step = 0; oldest.hasNext(); step++) {
      Guard<K, V> guard = oldest.next();
      if (guard.until > now || step == STEPS_PER_SWEEP) {
        return guard.until;
      }
      oldest.remove();
      lapse(guard);
    }
    return TimedEntry.NEVER;
  }

  /** The caller owns the key and charges or removes its entry next, which ends any hold. */
  private void drop(K key) {
    Guard<K, V> guard = holds.containsKey(key) ? holds.remove(key) : fences.remove(key);
    if (guard != null) {
      refund(guard);
    }
  }

  private void lapse(Guard<K, V> guard) {
    refund(guard);
    if (guard.held != null) {
      account.endHold(guard.held);
    }
  }

  private void refund(Guard<K, V> guard) {
    if (guard.held == null) {
      account.addFenceBytes(-guard.bytes);
    } else {
      account.addHoldBytes(-guard.bytes);
    }
  }

  private void setAlarm(long delayNanos) {
    Reaper reaper = account.reaper();
    if (reaper != null) {
      if (alarm == null) {
        alarm = reaper.alarm(() -> sweepSome(account.ticker().now()));
      }
      alarm.ringWithin(delayNanos);
    }
  }

  /** The record, and the map's node and slots, which take about as much as ten references. */
  private long recordBytes() {
    return sizes.array(long.class, 3) + sizes.array(Object.class, 10);
  }
}
