package io.cuckooclock.internal.table;

import io.cuckooclock.internal.eviction.Node;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One key's place in the table, its node in the policy, and its lock.
 *
 * <p>Only the thread that has <em>claimed</em> an entry gives it a value or takes it out of the
 * table. An entry without a value is a placeholder: it is always claimed, and reads as absent.
 *
 * <p>A thread that must not wait for a claim leaves a {@link Mark} instead, and the owner cannot
 * release the claim without seeing it. An entry that has left the table is retired for good, so a
 * successful claim proves that the entry is still its key's.
 */
public sealed class Entry<K, V> extends Node permits TimedEntry {
  private static final Object RETIRED = new Object();

  private static final VarHandle VALUE = handle("value", Object.class);
  private static final VarHandle CLAIM = handle("claim", Object.class);
  private static final VarHandle CHAIN = handle("chain", Entry.class);

  public final K key;

  /** Written by the owner alone, with release order: ending the claim is the full fence. */
  private volatile @Nullable V value;

  /** Null if free; else the owner's thread, an {@link InflatedClaim} that names it, or RETIRED. */
  private volatile @Nullable Object claim;

  /** Written under the segment's lock. Outlives unlinking, for readers that stand on the entry. */
  private volatile @Nullable Entry<K, V> chain;

  /** Creates a placeholder that the current thread owns. */
  Entry(K key, int hash) {
    super(hash);
    this.key = key;
    CLAIM.set(this, Thread.currentThread()); // linking publishes it
  }

  /**
   * The value as readers see it, whatever its deadline. A hiding mark stays until the entry is
   * retired, and is checked last, so no value that the owner stores after the mark is ever seen.
   */
  public final @Nullable V value() {
    V seen = value;
    Object state = claim;
    return state != null && hides(state) ? null : seen;
  }

  /** The value as the owner sees it: its call takes effect before any mark. */
  public final @Nullable V ownersValue() {
    return value;
  }

  /** For the owner. */
  public final void setValue(@Nullable V replacement) {
    VALUE.setRelease(this, (Object) replacement);
  }

  public final boolean tryClaim() {
    return claim == null
        && CLAIM.compareAndSet(this, (Object) null, (Object) Thread.currentThread());
  }

  public final boolean isClaimedByCurrentThread() {
    Object state = claim;
    return (state instanceof InflatedClaim inflated ? inflated.owner : state)
        == Thread.currentThread();
  }

  /**
   * Claims the entry, or else leaves the mark for its owner. Never waits.
   *
   * @return whether the current thread now owns the entry
   */
  public final boolean claimOrMark(Mark mark) {
    while (!tryClaim()) {
      InflatedClaim inflated = inflate();
      if (inflated == null ? isRetired() : inflated.mark(mark)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Gives up the claim, unless there is a mark.
   *
   * @return null if released; else the mark, which the owner obeys before it tries again
   */
  public final @Nullable Mark release() {
    Object state = CLAIM.compareAndExchange(this, (Object) Thread.currentThread(), (Object) null);
    return state instanceof InflatedClaim inflated ? inflated.takeMarkOrEnd(this) : null;
  }

  /** Gives up the claim, unless another thread waits for it or has left a mark. */
  public final boolean releaseIfUncontended() {
    return CLAIM.compareAndSet(this, (Object) Thread.currentThread(), (Object) null);
  }

  /** Ends the claim of an entry that has left the table, whatever its marks. */
  final void retire() {
    if (CLAIM.getAndSet(this, RETIRED) instanceof InflatedClaim inflated) {
      inflated.end();
    }
  }

  final boolean isRetired() {
    return claim == RETIRED;
  }

  final boolean isClaimed() {
    Object state = claim;
    return state != null && state != RETIRED;
  }

  /** The present claim, which this inflates if need be. Null if there is no claim. */
  final @Nullable InflatedClaim inflate() {
    while (true) {
      Object state = claim;
      if (!(state instanceof Thread owner)) {
        return state instanceof InflatedClaim inflated ? inflated : null;
      }
      CLAIM.compareAndSet(this, state, (Object) new InflatedClaim(owner));
    }
  }

  final void free() {
    claim = null;
  }

  final @Nullable Entry<K, V> chain() {
    return chain;
  }

  final void setChain(@Nullable Entry<K, V> entry) {
    CHAIN.setRelease(this, entry);
  }

  final boolean hasKey(Object other) {
    return key == other || other.equals(key);
  }

  private static boolean hides(Object claimState) {
    return claimState == RETIRED
        || (claimState instanceof InflatedClaim inflated && inflated.hidesValue());
  }

  private static VarHandle handle(String field, Class<?> type) {
    try {
      return MethodHandles.lookup().findVarHandle(Entry.class, field, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Entry has no field " + field, e);
    }
  }
}
