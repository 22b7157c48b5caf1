package io.cuckooclock.internal.cache;

import io.cuckooclock.Admission;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.EvictionListener;
import io.cuckooclock.Weigher;
import io.cuckooclock.internal.budget.Account;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.budget.Tenant;
import io.cuckooclock.internal.budget.Ticker;
import io.cuckooclock.internal.copying.GraphCopier;
import io.cuckooclock.internal.events.EventSource;
import io.cuckooclock.internal.events.Listeners;
import io.cuckooclock.internal.frameworks.TimestampOrder;
import io.cuckooclock.internal.settings.CacheSettings;
import io.cuckooclock.internal.settings.Text;
import io.cuckooclock.internal.stats.Counters;
import io.cuckooclock.internal.table.ClaimException;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Table;
import io.cuckooclock.internal.table.TimedEntry;
import javax.cache.CacheException;
import javax.cache.integration.CacheWriter;
import org.jspecify.annotations.Nullable;

/** The parts of one cache, wired together, and the ways in and out of its table. */
final class Store<K, V> implements Tenant<K, V> {
  /** The cache as a message names it. */
  final String description;

  final boolean secondSighting;
  final Counters counters = new Counters();
  final CopyPolicy<K, V> copyPolicy;
  final ExpiryCalculator expiryCalculator;
  final Backend<K, V> backend;
  final Listeners<K, V> listeners;
  final Table<K, V> table;
  final Account<K, V> account;
  final Ticker ticker;
  final EntryWeigher<K, V> weights;
  final SoftLockGuard<K, V> guards;
  final ExpiryNotifier<K, V> expiryNotifier;
  final Reader<K, V> reader;
  final @Nullable TimestampOrder timestampOrder;

  /** Null on a single node. Set once, before the cache is handed out. */
  @Nullable Coherence coherence;

  private final BaseCache<K, V> cache;

  Store(
      BaseCache<K, V> cache,
      CacheContext context,
      CacheSettings<K, V> settings,
      Budget budget,
      Callbacks made) {
    this.cache = cache;
    CuckooClockConfiguration<K, V> given = settings.configuration();
    description = "cache " + Text.quote(settings.name());
    secondSighting = settings.admission() == Admission.SECOND_SIGHTING;
    timestampOrder =
        context.frameworks().isPinnedRegion(settings.name()) ? new TimestampOrder() : null;

    // Users' factories may throw, so they all run before the account is opened.
    GraphCopier copier = given.isStoreByValue() ? context.copier() : null;
    copyPolicy =
        new CopyPolicy<>(
            description, given, copier, made.createIfSet(given.getCopierFactory().orElse(null)));
    expiryCalculator =
        new ExpiryCalculator(made.create(given.getExpiryPolicyFactory()), description);
    CacheWriter<? super K, ? super V> writer = made.createIfSet(given.getCacheWriterFactory());
    backend =
        new Backend<>(
            description,
            made.createIfSet(given.getCacheLoaderFactory()),
            given.isReadThrough(),
            given.isWriteThrough() ? writer : null);
    Weigher<? super K, ? super V> weigher =
        made.createIfSet(given.getWeigherFactory().orElse(null));
    EvictionListener<? super K, ? super V> evictionListener =
        made.createIfSet(given.getEvictionListenerFactory().orElse(null));
    listeners =
        new Listeners<>(
            new EventSource<>(
                cache, description, copyPolicy::copyKey, copyPolicy::copy, context.notifiers()),
            evictionListener);

    boolean timed = expiryCalculator.isTimed();
    boolean adaptive =
        settings.eviction() == Eviction.CLOCK && settings.admission() != Admission.ALWAYS;
    long entryBytes = context.sizes().instance(timed ? TimedEntry.class : Entry.class);
    account = budget.open(this, new Budget.Lease(settings.name(), timed, adaptive, secondSighting));
    ticker = account.ticker();
    table = new Table<>(timed, context.sizes(), account::addOverhead);
    weights = new EntryWeigher<>(description, account, entryBytes, context.weigher(), weigher);
    guards = new SoftLockGuard<>(context.frameworks(), account, weights, context.sizes());
    reader = new Reader<>(this);
    expiryNotifier = new ExpiryNotifier<>(this, context.notifiers());
  }

  /** The cache's own form of a caller's value. What is sure to be refused needs no copy. */
  V takeIn(V value) {
    return weights.isOversizedArray(value) ? value : copyPolicy.copy(value);
  }

  /** Waits until the key is worth another attempt to claim it. */
  void awaitRelease(K key, int hash) {
    try {
      table.awaitRelease(key, hash);
    } catch (ClaimException e) {
      throw new CacheException(description + ": " + e.getMessage());
    }
    requireOpen();
  }

  /** For a call that has waited, during which the loader and the writer may have been closed. */
  void requireOpen() {
    cache.requireOpen();
  }

  /** Takes an uncharged entry that the current thread owns out of the table, ending the claim. */
  void unlink(Entry<K, V> entry) {
    try {
      if (coherence != null) {
        coherence.departed(entry.key);
      }
    } finally {
      table.remove(entry);
    }
  }

  /** What a call owes once it holds no key. */
  void afterWriting() {
    if (account.reaper() == null) {
      account.reapIfUnattended();
      guards.sweep();
    }
    listeners.awaitRoom();
  }

  void reportEviction(K key, V value, int weight) {
    counters.countEviction();
    listeners.publishEviction(key, value, weight);
  }

  void reportRefusal(K key, V value, int weight, boolean tooLarge) {
    counters.countRefusal(tooLarge);
    if (tooLarge) {
      weights.warnOfOversized(value, weight);
    }
    reportEviction(key, value, weight);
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
  public void onResize() {
    if (guards != null) { // another thread may resize while this cache is being built
      guards.foldToAllowance();
    }
  }

  @Override
  public void discardEvicted(Entry<K, V> entry) {
    V value = entry.ownersValue();
    unlink(entry);
    if (value != null) {
      reportEviction(entry.key, value, entry.weight());
    }
  }

  @Override
  public void discardExpired(Entry<K, V> entry) {
    counters.countExpiration();
    unlink(entry);
  }
}
