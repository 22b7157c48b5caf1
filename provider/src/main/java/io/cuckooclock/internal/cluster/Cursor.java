package io.cuckooclock.internal.cluster;

import io.cuckooclock.internal.hibernate.SoftLocks;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.table.Table;

/**
 * Drops a cache's entries a slice at a time, and hides them while too many are left to drop.
 *
 * <p><b>The idea.</b> The cursor circles through the table's hashes, and one <em>lap</em> drops
 * every entry. A clear asks for a whole lap at once. A degraded node asks for a little each tick,
 * so that its entries are reloaded one by one. Asking is quick, and any thread may. One thread does
 * the sweeping.
 *
 * <p><b>Invariant.</b> The cache is hidden while the node is suspended, while a clear's lap is
 * unfinished, and while the cursor is further behind than it may be. So no promise depends on the
 * sweeping thread's speed.
 */
final class Cursor {
  private static final long LAP = Table.HASHES;

  private final Store<?, ?> store;

  /** Belongs to the thread that sweeps. */
  private long position;

  private boolean suspended;

  /** A clear's lap starts between two slices, as the one under way may have passed old entries. */
  private boolean clearAsked;

  private long leftToClear;
  private long behind;
  private long mostBehind;
  private boolean hidden;

  Cursor(Store<?, ?> store) {
    this.store = store;
  }

  synchronized void setSuspended(boolean suspended) {
    this.suspended = suspended;
    hideOrShow();
  }

  synchronized void clear() {
    clearAsked = true;
    hideOrShow();
  }

  /** Asks for this much more of a lap, and says how much may be undone while the cache serves. */
  synchronized void advance(double laps, double tolerated) {
    behind += (long) Math.ceil(Math.min(laps, 1) * LAP);
    mostBehind = (long) (tolerated * LAP);
    if (behind >= LAP) {
      behind = 0;
      clearAsked = true;
    }
    hideOrShow();
  }

  /** Drops one slice, and returns whether another is due. */
  boolean sweep() {
    boolean clearBegins;
    long distance;
    synchronized (this) {
      clearBegins = clearAsked;
      if (clearBegins) {
        clearAsked = false;
        leftToClear = LAP;
      }
      distance = Math.max(leftToClear, behind);
    }
    if (distance == 0) {
      return false;
    }
    if (clearBegins) {
      store.forgetHistory();
    }
    long reached =
        store.dropSome(
            position, Math.min(LAP, position + distance), (key, value) -> SoftLocks.isLock(value));
    long moved = reached - position;
    position = reached % LAP;
    synchronized (this) {
      leftToClear = Math.max(0, leftToClear - moved);
      behind = Math.max(0, behind - moved);
      hideOrShow();
      return clearAsked || leftToClear > 0 || behind > 0;
    }
  }

  private void hideOrShow() {
    boolean hides = suspended || clearAsked || leftToClear > 0 || behind > mostBehind;
    if (hides != hidden) {
      hidden = hides;
      store.reader().setSuspended(hides);
    }
  }
}
