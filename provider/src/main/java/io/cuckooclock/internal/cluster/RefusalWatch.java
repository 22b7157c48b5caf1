package io.cuckooclock.internal.cluster;

import io.cuckooclock.internal.settings.Text;
import io.cuckooclock.internal.support.Log;

/**
 * Warns once when nodes keep each other's cache cold. A put that follows no miss by its thread is
 * sent as a change, and is refused if another node has lately sent one. So nodes that fill a cache
 * by such puts each renew the other's refusal.
 */
final class RefusalWatch {
  /** By how many the refused puts must outnumber the stored ones. */
  private static final int LEAD = 32;

  private final String cacheName;

  /** Racy: a lost count only moves the warning by a put. */
  private int lead;

  private boolean warned;

  RefusalWatch(String cacheName) {
    this.cacheName = cacheName;
  }

  void count(boolean refused) {
    if (!refused) {
      if (lead > 0) {
        lead--;
      }
    } else if (lead < LEAD) {
      lead++;
    } else if (!warned) {
      warn();
    }
  }

  private synchronized void warn() {
    if (warned) {
      return;
    }
    warned = true;
    Log.warn(
        "In cache "
            + Text.quote(cacheName)
            + ", nodes keep refusing each other's puts, so it stays cold. A put that follows no"
            + " miss by its own thread counts as a change: it drops the key on the other nodes,"
            + " which then refuse such a put for a minute. To load or warm up, put on the thread"
            + " that missed the key, or use get(key, function) or read-through. If the data never"
            + " changes, set the cache's invalidation to none.");
  }
}
