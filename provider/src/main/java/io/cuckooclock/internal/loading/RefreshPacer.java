package io.cuckooclock.internal.loading;

import io.cuckooclock.internal.budget.Ticker;
import io.cuckooclock.internal.store.ExpiryCalculator;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.support.Log;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.cache.event.CacheEntryListenerException;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of the callers that find a value due may refresh it, and when the next may try.
 *
 * <p><b>The idea.</b> A key has a record here only while it must not be refreshed: a <em>turn</em>
 * while a refresh runs, or a <em>pause</em> after one has failed. Every record lapses. A turn that
 * does so has given no result, and counts as a failure; that is the only sign of a cached method's.
 *
 * <p><b>Invariants.</b>
 *
 * <ul>
 *   <li>A turn ends after its result is visible, and a new one checks that the value is still due.
 *       So a value is refreshed once, however many callers saw it due.
 *   <li>The records are bounded. While they are at the bound, other keys are not refreshed.
 * </ul>
 */
final class RefreshPacer<K, V> {
  /** After this long, a load or a refresh is taken to hang. */
  static final long HANG_NANOS = TimeUnit.MINUTES.toNanos(1);

  private static final int MOST_RECORDS = 16_384;

  /** Fewer lapsed records than this are not worth a sweep. */
  private static final int FEW_RECORDS = 64;

  private static final long LONGEST_PAUSE = TimeUnit.SECONDS.toNanos(30);
  private static final long LOG_PERIOD = TimeUnit.MINUTES.toNanos(1);

  /** A turn or a pause, compared by identity. */
  static final class Turn<K> {
    final LoadKey<K> id;
    private final long until;
    private final boolean isPause;

    private Turn(LoadKey<K> id, long until, boolean isPause) {
      this.id = id;
      this.until = until;
      this.isPause = isPause;
    }
  }

  private final Store<K, V> store;
  private final Ticker ticker;
  private final long pause;
  private final Map<LoadKey<K>, Turn<K>> records = new ConcurrentHashMap<>();
  private final AtomicLong nextSweep = new AtomicLong();
  private final AtomicLong nextLog = new AtomicLong();

  RefreshPacer(Store<K, V> store) {
    this.store = store;
    this.ticker = store.budget().ticker();
    ExpiryCalculator lifetimes = store.lifetimes();
    // Leaves room for a few tries before the deadline.
    long shortEnough = Math.min(lifetimes.refreshAge(), lifetimes.refreshWindow() / 4);
    this.pause = Math.min(shortEnough, LONGEST_PAUSE);
  }

  /**
   * Returns the turn to refresh a key that was seen due, or null if it is not this caller's.
   *
   * @param patience how long the turn lasts, but at least for a pause
   */
  @Nullable Turn<K> tryTake(K key, long patience) {
    long now = ticker.now();
    var seen = new LoadKey<>(key);
    Turn<K> last = records.get(seen);
    if (last == null ? !hasRoom(MOST_RECORDS, now) : now < last.until) {
      return null;
    }
    Turn<K> turn = record(seen, now, Math.max(patience, pause), false);
    if (last == null
        ? records.putIfAbsent(turn.id, turn) != null
        : !records.replace(turn.id, last, turn)) {
      return null;
    }
    if (last != null) {
      lapsed(last);
    }
    if (store.reader().peekIfDue(key) == null) {
      end(turn);
      return null;
    }
    return turn;
  }

  void end(Turn<K> turn) {
    records.remove(turn.id, turn);
  }

  void fail(Turn<K> turn, Throwable cause) {
    long until = ExpiryCalculator.deadline(ticker.now(), pause);
    if (records.replace(turn.id, turn, new Turn<>(turn.id, until, true))) {
      countFailure("failed", cause); // else it was counted when it lapsed
    }
  }

  /** For a refresh with no caller to throw to. Any other failure has been through {@link #fail}. */
  void logIfAListeners(@Nullable Throwable failure) {
    if (failure instanceof CacheEntryListenerException) {
      Log.warn("a listener of " + store + " failed on a refreshed value", failure);
    }
  }

  /** Keeps a value that is put with this lifetime from being refreshed as soon as it is read. */
  void pauseIfSoonDue(K key, long lifetime) {
    long now = ticker.now();
    // Half of the records are left to refreshes, which such puts must not crowd out.
    if (lifetime - pause < store.lifetimes().refreshWindow() && hasRoom(MOST_RECORDS / 2, now)) {
      Turn<K> record = record(new LoadKey<>(key), now, pause, true);
      records.put(record.id, record);
    }
  }

  private Turn<K> record(LoadKey<K> callers, long now, long duration, boolean isPause) {
    var id = new LoadKey<>(store.copyPolicy().copyKey(callers.key), callers.hash);
    return new Turn<>(id, ExpiryCalculator.deadline(now, duration), isPause);
  }

  /** Sweeps out what has lapsed, once in a pause at most. */
  private boolean hasRoom(int bound, long now) {
    if (records.size() > FEW_RECORDS && isTime(nextSweep, now, pause)) {
      records.forEach(
          (id, record) -> {
            if (record.until <= now && records.remove(id, record)) {
              lapsed(record);
            }
          });
    }
    return records.size() < bound;
  }

  private void lapsed(Turn<K> record) {
    if (!record.isPause) {
      countFailure("gave no result: it hangs, or its method threw", null);
    }
  }

  private void countFailure(String what, @Nullable Throwable cause) {
    store.counters().loads().countFailedRefresh();
    if (isTime(nextLog, ticker.now(), LOG_PERIOD)) {
      String message =
          "a refresh in %s %s. The old value is served until it expires, and a later read tries"
              + " again. This is logged once a minute; Usage.failedRefreshes() counts all.";
      Log.get().log(System.Logger.Level.WARNING, message.formatted(store, what), cause);
    }
  }

  /** True for one caller in each period. */
  private static boolean isTime(AtomicLong next, long now, long period) {
    long due = next.get();
    return now >= due && next.compareAndSet(due, ExpiryCalculator.deadline(now, period));
  }
}
