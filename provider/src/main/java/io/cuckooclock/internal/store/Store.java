package io.cuckooclock.internal.store;

import io.cuckooclock.Admission;
import io.cuckooclock.Copier;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Usage;
import io.cuckooclock.Weigher;
import io.cuckooclock.internal.budget.Account;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.budget.Tenant;
import io.cuckooclock.internal.events.EventSource;
import io.cuckooclock.internal.events.Listeners;
import io.cuckooclock.internal.settings.CacheSettings;
import io.cuckooclock.internal.stats.CounterStripe;
import io.cuckooclock.internal.stats.Counters;
import io.cuckooclock.internal.stats.MissCost;
import io.cuckooclock.internal.stats.UsageSnapshot;
import io.cuckooclock.internal.support.Callbacks;
import io.cuckooclock.internal.table.ClaimException;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Mark;
import io.cuckooclock.internal.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.integration.CacheWriter;
import org.jspecify.annotations.Nullable;

/**
 * One cache's entries. It builds the parts, hands out the {@link Reader} and each {@link Write},
 * and removes what leaves without a call of its own: entries that are evicted, expired or cleared.
 * It never waits for those: one that is claimed is marked, and its owner removes it.
 */
public final class Store<K, V> implements Tenant<K, V> {
  /** The way out when two applications in one JVM have been given the same manager. */
  public static final String SHARED_MANAGER_ADVICE =
      "Applications or Spring contexts that use the same URI and class loader share one manager;"
          + " give each its own URI, or use cuckooclock-spring-boot, which does";

  private static final int BUCKETS_PER_SLICE = 4096;

  private final Cache<K, V> source;
  private final String description;
  private final Callbacks made;
  private final Counters counters;
  private final InterceptorChain interceptors = new InterceptorChain();
  private final CopyPolicy<K, V> copyPolicy;
  private final Listeners<K, V> listeners;
  private final Budget budget;
  private final Account<K, V> account;
  private final Table<K, V> table;
  private final Reader<K, V> reader;
  private final WriteContext<K, V> writes;
  private final PlainWrites<K, V> plainWrites;
  private final ExpiryNotifier<K, V> expiryNotifier;

  /**
   * @param source what events name as their cache
   * @param made takes what users' factories make
   */
  public Store(
      Cache<K, V> source,
      CacheContext context,
      CacheSettings<K, V> settings,
      Budget budget,
      Callbacks made) {
    this.source = source;
    this.made = made;
    this.budget = budget;
    description = settings.description();
    CuckooClockConfiguration<K, V> given = settings.configuration();

    counters =
        new Counters(
            budget.ticker()::now,
            given.getMissCost().orElse(null),
            budget.optimizesTime(),
            this::hitsAtTwiceTheLimit);

    // Users' factories may throw, so they all run before the account is opened.
    copyPolicy =
        new CopyPolicy<>(
            description,
            given,
            given.isStoreByValue() ? context.copier() : null,
            made.createIfSet(given.getCopierFactory().orElse(null)));
    var lifetimes =
        new ExpiryCalculator(made.create(given.getExpiryPolicyFactory()), given, description);
    CacheWriter<? super K, ? super V> writer = made.createIfSet(given.getCacheWriterFactory());
    Weigher<? super K, ? super V> weigher =
        made.createIfSet(given.getWeigherFactory().orElse(null));
    listeners =
        new Listeners<>(
            new EventSource<>(
                source,
                description,
                copyPolicy::copyKey,
                copyPolicy::copy,
                context.notifiers(),
                budget.backlog(),
                this::onListenerCaughtUp),
            made.createIfSet(given.getEvictionListenerFactory().orElse(null)));

    boolean timed = lifetimes.isTimed();
    account =
        budget.open(
            this,
            settings.name(),
            timed,
            settings.admission(),
            given.getReserve().orElse(Account.DEFAULT_RESERVE));
    table =
        new Table<>(
            lifetimes.entryKind(), budget.sizes(), bytes -> budget.addOverhead(account, bytes));
    reader =
        new Reader<>(table, budget, lifetimes, context.publishedTime(), interceptors, counters);
    writes =
        new WriteContext<>(
            table,
            budget,
            account,
            reader,
            copyPolicy,
            new EntryWeigher<>(
                description,
                budget,
                lifetimes.entryKind(),
                given.isStoreByValue(),
                context.weigher(),
                weigher),
            lifetimes,
            new WriteThrough<>(description, given.isWriteThrough() ? writer : null),
            interceptors,
            counters,
            listeners,
            settings.admission() == Admission.SECOND_SIGHTING);
    if (given.isStoreByValue()) {
      reader.expectCopies();
    }
    plainWrites = new PlainWrites<>(writes);
    expiryNotifier = new ExpiryNotifier<>(description, writes, context.notifiers());
  }

  /** The usage of each store. Those that share a budget are read at one moment. */
  public static Map<Store<?, ?>, UsageSnapshot> usageOf(
      List<? extends Store<?, ?>> stores, Usage.Invalidation link) {
    Map<Budget, List<Store<?, ?>>> byBudget = new HashMap<>();
    for (Store<?, ?> store : stores) {
      byBudget.computeIfAbsent(store.budget, budget -> new ArrayList<>()).add(store);
    }
    Map<Store<?, ?>, UsageSnapshot> usages = new HashMap<>();
    byBudget.forEach(
        (budget, sharing) -> {
          var charged = budget.usage(sharing.stream().map(store -> store.account).toList());
          for (int i = 0; i < sharing.size(); i++) {
            usages.put(sharing.get(i), charged.get(i).with(sharing.get(i).counters, link));
          }
        });
    return usages;
  }

  public Reader<K, V> reader() {
    return reader;
  }

  public PlainWrites<K, V> plainWrites() {
    return plainWrites;
  }

  /** The cache's own form of a caller's value; null if it is too large, and will be refused. */
  public @Nullable V copyIn(K key, V value) {
    return writes.copyIn(key, value);
  }

  /** Has a few kinds of value copied even by reference. Only before the cache is handed out. */
  public void copyByReferenceWith(Copier<V> selectiveCopier) {
    copyPolicy.copyByReferenceWith(selectiveCopier);
    reader.expectCopies();
  }

  public CopyPolicy<K, V> copyPolicy() {
    return copyPolicy;
  }

  public Listeners<K, V> listeners() {
    return listeners;
  }

  public Counters counters() {
    return counters;
  }

  public Budget budget() {
    return budget;
  }

  /** Whether entries have room for a deadline. */
  public boolean isTimed() {
    return writes.lifetimes().isTimed();
  }

  public ExpiryCalculator lifetimes() {
    return writes.lifetimes();
  }

  public boolean writesThrough() {
    return writes.writer().isEnabled();
  }

  /** Only before the cache is handed out. */
  public void intercept(Interceptor interceptor) {
    interceptors.add(interceptor);
  }

  /** All interceptors as one. */
  public Interceptor interceptor() {
    return interceptors;
  }

  /** Claims the key, waiting for its owner if it has one. */
  public Write<K, V> claim(K key, Origin origin) {
    int hash = Table.hash(key);
    Write<K, V> write;
    while ((write = Write.tryClaim(writes, key, hash, origin)) == null) {
      awaitRelease(key, hash);
    }
    return write;
  }

  /** Claims the key. Null if it has an owner. */
  public @Nullable Write<K, V> tryClaim(K key, Origin origin) {
    return Write.tryClaim(writes, key, Table.hash(key), origin);
  }

  /**
   * Claims the key if it has no owner. Otherwise removes it without waiting, and returns null: its
   * value is hidden at once, and the owner reports the removal. The writer is not called.
   */
  public @Nullable Write<K, V> claimOrRemove(K key, Origin origin) {
    Write<K, V> write = tryClaim(key, origin);
    if (write != null) {
      return write;
    }
    interceptors.removed(origin, key); // first, so that no load lands behind the mark
    Entry<K, V> entry = table.find(key, Table.hash(key));
    return entry != null && entry.claimOrMark(Mark.REMOVED)
        ? new Write<>(writes, entry, origin, counters.startCall(true)).see()
        : null;
  }

  /** Whether the policy's history has the key. */
  public boolean remembers(K key) {
    return budget.remembers(account, Table.hash(key));
  }

  /** Charges, or with a negative amount refunds, what an interceptor holds whatever is evicted. */
  public void addFixedOverhead(long bytes) {
    budget.addFixedOverhead(account, bytes);
  }

  /** Lets the budget evict an entry that an interceptor has had held. */
  public void endHold(Entry<?, ?> entry) {
    budget.endHold(account, entry);
  }

  /** Expires all that is due, on this thread, and throws what a synchronous listener throws. */
  public void cleanUp() {
    interceptors.cleanUp();
    expiryNotifier.cleanUp();
  }

  /** Empties the cache with no event, count or writer. */
  public void clear() {
    interceptors.beforeClear();
    dropAll((key, value) -> false);
  }

  /** Tells the interceptors that it was the application which emptied or destroyed the cache. */
  public void announceClear() {
    interceptors.afterClear();
  }

  /**
   * As {@link #clear}, for the entries whose key has this hash code and matches, unless the last
   * predicate keeps them. A write in flight is dropped whatever that says.
   */
  public void drop(int keyHashCode, Predicate<Object> matches, BiPredicate<Object, Object> keeps) {
    int hash = Table.mix(keyHashCode);
    table.withHashCode(keyHashCode, matches).forEach(entry -> drop(entry, keeps));
    budget.forget(account, hash);
  }

  /** As {@link #drop}, for every key. */
  public void dropAll(BiPredicate<Object, Object> keeps) {
    for (Entry<K, V> entry : table) {
      drop(entry, keeps);
    }
    forgetHistory();
  }

  /**
   * As {@link #drop}, for a millisecond's worth of the keys in a range of the table's hashes.
   *
   * @return the hash before which it has stopped
   */
  public long dropSome(long from, long to, BiPredicate<Object, Object> keeps) {
    List<Entry<K, V>> entries = new ArrayList<>();
    long reached = table.collect(from, to, BUCKETS_PER_SLICE, entries);
    entries.forEach(entry -> drop(entry, keeps));
    return reached;
  }

  /** Makes the policy take all keys for new ones. */
  public void forgetHistory() {
    budget.forgetAll(account);
  }

  public boolean isClosed() {
    return source.isClosed();
  }

  public void requireOpen() {
    if (source.isClosed()) {
      throw new IllegalStateException(source + " is closed. " + SHARED_MANAGER_ADVICE);
    }
  }

  /**
   * For a cache that refuses all later calls: lets it give up its name, empties it, and closes the
   * users' objects.
   */
  public void close(Runnable unregister) {
    try {
      try {
        budget.close(account); // first, so that no commit lands behind the clearing
      } finally {
        unregister.run();
      }
    } finally {
      clear();
      listeners.close();
      made.close();
    }
  }

  /** The cache as a message names it. */
  @Override
  public String toString() {
    return description;
  }

  @Override
  public boolean announcesExpiry() {
    return listeners.hearsExpiry();
  }

  @Override
  public void onOverdue() {
    expiryNotifier.wake();
  }

  @Override
  public MissCost missCost() {
    return counters.missCost();
  }

  @Override
  public void onResize() {
    interceptors.cleanUp();
  }

  @Override
  public void removeEvicted(Entry<K, V> entry) {
    V value = entry.ownersValue();
    writes.unlink(entry);
    if (value != null) {
      writes.reportEviction(entry.key, value, entry.weight());
    }
  }

  @Override
  public void removeExpired(Entry<K, V> entry) {
    counters.countExpiration();
    writes.unlink(entry);
  }

  WriteContext<K, V> writeContext() {
    return writes;
  }

  /** Waits until the key is worth another attempt to claim it. */
  public void awaitRelease(K key, int hash) {
    try {
      table.awaitRelease(key, hash);
    } catch (ClaimException e) {
      throw new CacheException(description + ": " + e.getMessage());
    }
    requireOpen(); // the loader and the writer may have been closed meanwhile
  }

  /** As {@link #clear}, for one entry. */
  void drop(Entry<K, V> entry) {
    drop(entry, (key, value) -> false);
  }

  private double hitsAtTwiceTheLimit() {
    return account.hitsAtTwiceTheLimit();
  }

  private void onListenerCaughtUp() {
    expiryNotifier.resume();
  }

  private void drop(Entry<K, V> entry, BiPredicate<Object, Object> keeps) {
    // The claim comes first, or a write in flight over a kept value would escape.
    if (!entry.claimOrMark(Mark.CLEARED)) {
      return;
    }
    V value = entry.ownersValue();
    if (value != null && keeps.test(entry.key, value)) {
      new Write<>(writes, entry, Origin.SWEEP, CounterStripe.UNTIMED).release();
    } else {
      interceptors.removed(Origin.SWEEP, entry.key);
      writes.discard(entry);
    }
  }
}
