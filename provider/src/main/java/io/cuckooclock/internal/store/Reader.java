package io.cuckooclock.internal.store;

import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.budget.PublishedTime;
import io.cuckooclock.internal.budget.Ticker;
import io.cuckooclock.internal.stats.CounterStripe;
import io.cuckooclock.internal.stats.Counters;
import io.cuckooclock.internal.table.DualEntry;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Table;
import io.cuckooclock.internal.table.TimedEntry;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The read path. It claims no key, waits for no writer, and returns stored values uncopied. */
public final class Reader<K, V> {
  /** Decides what a {@code get} returns, given the stored value if there is one. */
  public interface Rewriter {
    @Nullable Object rewrite(Object key, @Nullable Object stored);
  }

  private static final long TICK_NANOS = 1_000_000;

  private final Table<K, V> table;
  private final Budget budget;
  private final ExpiryCalculator lifetimes;
  private final Interceptor interceptor;
  private final Ticker ticker;
  private final Counters counters;

  /** Null if every hit on an entry with a deadline must read the clock. */
  private final @Nullable PublishedTime published;

  // Each of these two stands for several tests. A hit mostly waits for memory, and the fewer
  // instructions it has, the more lookups the processor overlaps.

  /** Whether a hit that is far from any deadline needs no more than its bit set. */
  private volatile boolean plain;

  /** Whether it is plain, with nothing to time, copy or count, and the cache is open. */
  private volatile boolean direct;

  private boolean copies;
  private boolean closed;

  private volatile boolean suspended;
  private volatile @Nullable Rewriter rewriter;
  private volatile @Nullable Consumer<K> refresher;

  Reader(
      Table<K, V> table,
      Budget budget,
      ExpiryCalculator lifetimes,
      @Nullable PublishedTime published,
      Interceptor interceptor,
      Counters counters) {
    this.table = table;
    this.budget = budget;
    this.ticker = budget.ticker();
    this.lifetimes = lifetimes;
    this.interceptor = interceptor;
    this.counters = counters;
    if (published != null
        && published.follows(ticker)
        && lifetimes.isTimed()
        && !lifetimes.mayChangeOnAccess()) {
      this.published = published;
      published.start();
    } else {
      this.published = null;
    }
    choosePath();
  }

  /** Has every {@link #get} answered through this rewriter, after any earlier one. */
  public synchronized void rewriteBy(Rewriter added) {
    Rewriter earlier = rewriter;
    rewriter =
        earlier == null ? added : (key, stored) -> added.rewrite(key, earlier.rewrite(key, stored));
    choosePath();
  }

  /** Has every {@link #get} that finds its value due for refresh tell of the stored key. */
  public void refreshBy(Consumer<K> refresher) {
    this.refresher = refresher;
  }

  /**
   * While set, every value but a lock reads as absent. It acts at once, where clearing takes time.
   */
  public synchronized void setSuspended(boolean suspended) {
    this.suspended = suspended;
    choosePath();
  }

  /** Switches statistics on or off, for reads and writes. */
  public synchronized void setStatisticsEnabled(boolean enabled) {
    counters.setStatisticsEnabled(enabled);
    choosePath();
  }

  /** Notes that callers must get copies of some or all values. */
  synchronized void expectCopies() {
    copies = true;
    choosePath();
  }

  /** Ends {@link #isDirect}, before the cache counts as closed. */
  public synchronized void close() {
    closed = true;
    choosePath();
  }

  /** Whether a stored value must read as absent. */
  boolean hides(V value) {
    return suspended && !interceptor.isLock(value);
  }

  /**
   * Whether the cache is open, and has nothing to time, copy or count. Then {@link #getDirectly}
   * may stand in for {@link #get}, and {@link PlainWrites} may apply.
   */
  public boolean isDirect() {
    return direct;
  }

  public @Nullable V getDirectly(K key) {
    int hash = Table.hash(key);
    Entry<K, V> entry = table.find(key, hash);
    V value = entry == null ? null : markedValue(entry);
    if (value == null) {
      counters.missCost().start(hash);
    }
    return value;
  }

  /** Reads the key as {@code get} does: as an access, counted as a hit or a miss. */
  public @Nullable V get(K key) {
    CounterStripe stripe = counters.stripe();
    if (stripe == null) {
      return lookUp(key);
    }
    if (!stripe.allowsQuickRead()) {
      return lookUpAndTime(key, stripe);
    }
    V value = lookUp(key);
    stripe.countQuickRead(value != null);
    return value;
  }

  /**
   * The first step of a read that brings its own way to load: as {@link #get}, but a value that is
   * due for refresh reads as absent, and only a hit is counted.
   */
  public @Nullable V getIfFresh(K key) {
    CounterStripe stripe = counters.stripe();
    boolean sampled = stripe != null && !stripe.allowsQuickRead();
    long start = stripe != null && sampled ? stripe.startRead() : CounterStripe.UNTIMED;
    V value = lifetimes.refreshes() ? accessIfFresh(find(key)) : lookUp(key);
    if (value != null && stripe != null) {
      if (sampled) {
        stripe.countRead(true, start);
      } else {
        stripe.countQuickRead(true);
      }
    } else if (stripe != null) {
      stripe.timeRead(start);
    }
    return value;
  }

  /** The second step, after {@link #getIfFresh} found none. Again only a hit is counted. */
  public @Nullable V getIfDue(K key) {
    V value = lifetimes.refreshes() ? hit(find(key), Table.hash(key)) : null;
    if (value != null) {
      counters.countUntimedRead(true);
    }
    return value;
  }

  /** As {@link #peek}, by key. */
  public @Nullable V peekKey(K key) {
    Entry<K, V> entry = find(key);
    return entry == null ? null : peek(entry);
  }

  /** As {@link #peekKey}, but null unless the value is due for refresh. */
  public @Nullable V peekIfDue(K key) {
    Entry<K, V> entry = find(key);
    V value = entry == null ? null : peek(entry);
    return entry instanceof TimedEntry<K, V> timed && lifetimes.isDue(timed, ticker.now())
        ? value
        : null;
  }

  /** Notes a miss that the cache does not load, and that the caller's next put may thus fill. */
  public void leaveToCaller(K key) {
    interceptor.missed(key);
  }

  public boolean contains(K key) {
    return peekKey(key) != null;
  }

  /** Whether the caller is inside a callback for this key, so that loading it could never end. */
  public boolean isOwnKey(K key) {
    Entry<K, V> entry = find(key);
    return entry != null && entry.isClaimedByCurrentThread();
  }

  /** Every entry that lasts through the iteration, whether or not it has a live value. */
  public Iterator<Entry<K, V>> entries() {
    return table.iterator();
  }

  /** The entry's live value, which this leaves as it is. */
  public @Nullable V peek(Entry<K, V> entry) {
    V value = peekEvenIfHidden(entry);
    return value == null || hides(value) ? null : value;
  }

  @Nullable V peekEvenIfHidden(Entry<K, V> entry) {
    return entry instanceof TimedEntry<K, V> timed ? readTimed(timed, false) : entry.value();
  }

  /** The entry's live value, as an access for the expiry policy but no hit for eviction. */
  public @Nullable V access(Entry<K, V> entry) {
    V value = entry instanceof TimedEntry<K, V> timed ? readTimed(timed, true) : entry.value();
    return value == null || hides(value) ? null : value;
  }

  private void choosePath() {
    plain =
        (!lifetimes.isTimed() || published != null)
            && !budget.ordersByHits()
            && !suspended
            && rewriter == null;
    direct = plain && !lifetimes.isTimed() && !copies && !counters.isStatisticsEnabled() && !closed;
  }

  private @Nullable Entry<K, V> find(K key) {
    return table.find(key, Table.hash(key));
  }

  private @Nullable V lookUp(K key) {
    int hash = Table.hash(key);
    boolean mayBePlain = plain;
    Entry<K, V> entry = table.find(key, hash);
    V value = mayBePlain ? plainHit(entry) : null;
    return value != null ? value : rewrite(key, hitOrRefresh(entry, hash));
  }

  private @Nullable V hitOrRefresh(@Nullable Entry<K, V> entry, int hash) {
    Consumer<K> onDue = refresher;
    return onDue == null || entry == null ? hit(entry, hash) : accessAndRefresh(entry, onDue);
  }

  /** Null if it is a miss, or a hit that needs the clock or more. */
  private @Nullable V plainHit(@Nullable Entry<K, V> entry) {
    if (entry == null
        || (published != null && !published.isFarOff(lifetimes.freshUntil(entry.deadline())))) {
      return null;
    }
    return markedValue(entry);
  }

  private @Nullable V markedValue(Entry<K, V> entry) {
    V value = entry.value();
    if (value != null) {
      entry.markHit();
    }
    return value;
  }

  private @Nullable V hit(@Nullable Entry<K, V> entry, int hash) {
    V value = entry == null ? null : access(entry);
    if (entry != null && value != null) {
      budget.recordHit(entry);
    } else {
      counters.missCost().start(hash);
    }
    return value;
  }

  private @Nullable V accessAndRefresh(Entry<K, V> entry, Consumer<K> onDue) {
    V value = accessIfFresh(entry);
    if (value == null && (value = hit(entry, entry.hash)) != null) {
      onDue.accept(entry.key);
    }
    return value;
  }

  /** One reading of the clock serves for both the deadline and the refresh. */
  private @Nullable V accessIfFresh(@Nullable Entry<K, V> entry) {
    V farFromDue = plain ? plainHit(entry) : null;
    if (farFromDue != null || !(entry instanceof TimedEntry<K, V> timed)) {
      return farFromDue;
    }
    long deadline = timed.deadline();
    V value = timed.value();
    if (value == null || hides(value)) {
      return null;
    }
    long now = ticker.now();
    if (deadline <= now || lifetimes.isDue(timed, now)) {
      return null;
    }
    renew(timed, value, deadline, now);
    budget.recordHit(timed);
    return value;
  }

  private @Nullable V lookUpAndTime(K key, CounterStripe stripe) {
    long start = stripe.startRead();
    V value = lookUp(key);
    stripe.countRead(value != null, start);
    return value;
  }

  private @Nullable V readTimed(TimedEntry<K, V> entry, boolean isAccess) {
    while (true) {
      long deadline = entry.deadline();
      V value = entry.value();
      if (value == null) {
        return null;
      }
      long now = ticker.now();
      if (deadline > now) {
        if (isAccess) {
          renew(entry, value, deadline, now);
        }
        return value;
      }
      if (entry.expireBy(now)) {
        return null;
      }
      // A writer or another reader has moved the deadline since.
    }
  }

  /** Applies the lifetime for an access to an entry that was live with this deadline. */
  void renew(TimedEntry<K, V> entry, V value, long deadline, long now) {
    long lifetime = lifetimes.onAccess();
    if (lifetime == ExpiryCalculator.UNCHANGED) {
      return;
    }
    long renewed = ExpiryCalculator.deadline(now, lifetime);
    if (entry instanceof DualEntry) {
      renewed = Math.min(renewed, entry.writeDeadline());
    }
    if (renewed >= deadline) {
      // Skipping tiny extensions keeps a hot entry's cache line shared among its readers.
      if (renewed - deadline > Math.min(TICK_NANOS, lifetime >>> 4)) {
        entry.moveDeadline(deadline, renewed);
      }
    } else if (!interceptor.isLock(value) && entry.moveDeadline(deadline, renewed)) {
      budget.reschedule(entry, now);
    }
  }

  @SuppressWarnings("unchecked")
  private @Nullable V rewrite(K key, @Nullable V value) {
    Rewriter active = rewriter;
    return active == null ? value : (V) active.rewrite(key, value);
  }
}
