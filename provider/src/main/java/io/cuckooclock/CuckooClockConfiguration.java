package io.cuckooclock;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.Factory;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;
import org.jspecify.annotations.Nullable;

/**
 * The standard's configuration plus CuckooClock's settings for one cache.
 *
 * <p>A cache shares its manager's budget unless it has a limit of its own: a budget, a number of
 * entries, or being pinned. Setting one of the three replaces the others.
 *
 * @param <K> the type of keys
 * @param <V> the type of values
 */
public final class CuckooClockConfiguration<K, V> extends MutableConfiguration<K, V> {
  private static final long serialVersionUID = 1L;
  private static final long UNSET = 0;

  private long budget = UNSET;
  private long maxEntries = UNSET;
  private boolean pinned;
  private @Nullable Eviction eviction;
  private @Nullable Admission admission;
  private @Nullable Long reserve;
  private @Nullable Duration missCost;
  private @Nullable InvalidationMode invalidation;
  private @Nullable Duration refreshAfterWrite;
  private @Nullable Double expiryJitter;
  private @Nullable Factory<? extends Weigher<? super K, ? super V>> weigherFactory;
  private @Nullable Factory<? extends Copier<V>> copierFactory;
  private @Nullable Factory<? extends EvictionListener<? super K, ? super V>>
      evictionListenerFactory;
  private @Nullable Factory<? extends LongSupplier> timeSourceFactory;

  /** Creates the standard's defaults: stored by value, eternal, in the manager's budget. */
  public CuckooClockConfiguration() {}

  /** Copies a configuration, with its CuckooClock settings if it has any. */
  public CuckooClockConfiguration(CompleteConfiguration<K, V> configuration) {
    super(configuration);
    if (configuration instanceof CuckooClockConfiguration<K, V> other) {
      budget = other.budget;
      maxEntries = other.maxEntries;
      pinned = other.pinned;
      eviction = other.eviction;
      admission = other.admission;
      reserve = other.reserve;
      missCost = other.missCost;
      invalidation = other.invalidation;
      refreshAfterWrite = other.refreshAfterWrite;
      expiryJitter = other.expiryJitter;
      weigherFactory = other.weigherFactory;
      copierFactory = other.copierFactory;
      evictionListenerFactory = other.evictionListenerFactory;
      timeSourceFactory = other.timeSourceFactory;
    }
  }

  /** Returns this cache's own budget in bytes, if it has one. */
  public OptionalLong getBudget() {
    return budget == UNSET ? OptionalLong.empty() : OptionalLong.of(budget);
  }

  /**
   * Gives this cache a budget of its own, for keys, values and bookkeeping.
   *
   * @throws IllegalArgumentException if it is not positive
   */
  public CuckooClockConfiguration<K, V> setBudget(long bytes) {
    return setLimit(requirePositive("budget", bytes), UNSET, false);
  }

  /** Returns the most entries that this cache holds, if it is limited by entries. */
  public OptionalLong getMaxEntries() {
    return maxEntries == UNSET ? OptionalLong.empty() : OptionalLong.of(maxEntries);
  }

  /**
   * Limits this cache by entries, whatever their size. Nothing is weighed.
   *
   * @throws IllegalArgumentException if it is not positive
   */
  public CuckooClockConfiguration<K, V> setMaxEntries(long entries) {
    return setLimit(UNSET, requirePositive("maxEntries", entries), false);
  }

  /** Returns whether this cache never evicts. */
  public boolean isPinned() {
    return pinned;
  }

  /** A pinned cache has no limit and never evicts, so it is safe for locks and counters. */
  public CuckooClockConfiguration<K, V> setPinned(boolean pinned) {
    return pinned ? setLimit(UNSET, UNSET, true) : setLimit(budget, maxEntries, false);
  }

  /** Returns what {@link #setEviction} set, if anything. */
  public Optional<Eviction> getEviction() {
    return Optional.ofNullable(eviction);
  }

  /**
   * Sets the policy of this cache's own limit. A cache in the shared budget follows that budget's
   * policy, and cannot be created with this set. Null restores the default.
   */
  public CuckooClockConfiguration<K, V> setEviction(@Nullable Eviction eviction) {
    this.eviction = eviction;
    return this;
  }

  /** Returns what {@link #setAdmission} set, if anything. */
  public Optional<Admission> getAdmission() {
    return Optional.ofNullable(admission);
  }

  /** Sets how new entries are admitted. Null restores the default. */
  public CuckooClockConfiguration<K, V> setAdmission(@Nullable Admission admission) {
    this.admission = admission;
    return this;
  }

  /** Returns what {@link #setReserve} set, if anything. */
  public OptionalLong getReserve() {
    return reserve == null ? OptionalLong.empty() : OptionalLong.of(reserve);
  }

  /**
   * Sets a part of the shared budget: while this cache holds no more, it loses nothing to the other
   * caches. A cache with a limit of its own cannot be created with a reserve. 0 turns the default
   * one off.
   *
   * @throws IllegalArgumentException if it is negative
   */
  public CuckooClockConfiguration<K, V> setReserve(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("a reserve must not be negative, but is " + bytes);
    }
    this.reserve = bytes;
    return this;
  }

  /** Returns what {@link #setMissCost} set, if anything. */
  public Optional<Duration> getMissCost() {
    return Optional.ofNullable(missCost);
  }

  /**
   * Sets how long a miss of this cache takes, instead of having it measured. Null restores the
   * default.
   *
   * @throws IllegalArgumentException if it is not positive
   */
  public CuckooClockConfiguration<K, V> setMissCost(@Nullable Duration missCost) {
    if (missCost != null && (missCost.isNegative() || missCost.isZero())) {
      throw new IllegalArgumentException("a miss cost must be positive, but is " + missCost);
    }
    this.missCost = missCost;
    return this;
  }

  /** Returns what {@link #setInvalidation} set, if anything. */
  public Optional<InvalidationMode> getInvalidation() {
    return Optional.ofNullable(invalidation);
  }

  /** Sets which writes are sent to other nodes. Null restores the default. */
  public CuckooClockConfiguration<K, V> setInvalidation(@Nullable InvalidationMode invalidation) {
    this.invalidation = invalidation;
    return this;
  }

  /** Returns what {@link #setRefreshAfterWrite} set, if anything. */
  public Optional<Duration> getRefreshAfterWrite() {
    return Optional.ofNullable(refreshAfterWrite);
  }

  /**
   * Sets the age from which a read that can load an entry renews it, while other reads go on
   * hitting. The cache needs a {@code CreatedExpiryPolicy} or a {@code ModifiedExpiryPolicy} with a
   * longer lifetime. Null restores the default, which is never.
   *
   * @throws IllegalArgumentException if it is not positive
   */
  public CuckooClockConfiguration<K, V> setRefreshAfterWrite(@Nullable Duration age) {
    if (age != null && (age.isZero() || age.isNegative())) {
      throw new IllegalArgumentException(
          "refreshAfterWrite must be positive, but is " + age + "; for no refresh, give null");
    }
    this.refreshAfterWrite = age;
    return this;
  }

  /** Returns what {@link #setExpiryJitter} set, if anything. */
  public OptionalDouble getExpiryJitter() {
    return expiryJitter == null ? OptionalDouble.empty() : OptionalDouble.of(expiryJitter);
  }

  /**
   * Has each write's lifetime shortened at random by up to this share of it or, with refresh, of
   * the refresh age. Entries that were written together then do not fall due together.
   *
   * @throws IllegalArgumentException if it is not from 0 to 0.5
   */
  public CuckooClockConfiguration<K, V> setExpiryJitter(double share) {
    if (!(share >= 0 && share <= 0.5)) {
      throw new IllegalArgumentException(
          "expiryJitter must be from 0 to 0.5, but is " + share + "; for 10%, give 0.1");
    }
    this.expiryJitter = share;
    return this;
  }

  /** Returns what {@link #setWeigherFactory} set, if anything. */
  public Optional<Factory<? extends Weigher<? super K, ? super V>>> getWeigherFactory() {
    return Optional.ofNullable(weigherFactory);
  }

  /** Sets what measures entries instead of the built-in weigher. Null restores the default. */
  public CuckooClockConfiguration<K, V> setWeigherFactory(
      @Nullable Factory<? extends Weigher<? super K, ? super V>> weigherFactory) {
    this.weigherFactory = weigherFactory;
    return this;
  }

  /** Returns what {@link #setCopierFactory} set, if anything. */
  public Optional<Factory<? extends Copier<V>>> getCopierFactory() {
    return Optional.ofNullable(copierFactory);
  }

  /** Sets what copies values instead of the built-in copier. Null restores the default. */
  public CuckooClockConfiguration<K, V> setCopierFactory(
      @Nullable Factory<? extends Copier<V>> copierFactory) {
    this.copierFactory = copierFactory;
    return this;
  }

  /** Returns what {@link #setEvictionListenerFactory} set, if anything. */
  public Optional<Factory<? extends EvictionListener<? super K, ? super V>>>
      getEvictionListenerFactory() {
    return Optional.ofNullable(evictionListenerFactory);
  }

  /** Sets what hears of evictions. Null restores the default. */
  public CuckooClockConfiguration<K, V> setEvictionListenerFactory(
      @Nullable Factory<? extends EvictionListener<? super K, ? super V>> evictionListenerFactory) {
    this.evictionListenerFactory = evictionListenerFactory;
    return this;
  }

  /** Returns what {@link #setTimeSourceFactory} set, if anything. */
  public Optional<Factory<? extends LongSupplier>> getTimeSourceFactory() {
    return Optional.ofNullable(timeSourceFactory);
  }

  /**
   * Sets the source of nanoseconds, from any origin, that replaces {@link System#nanoTime}. Such a
   * cache needs a limit of its own, and frees expired entries only on writes and {@link
   * CuckooClockCache#cleanUp}. Null restores the default.
   */
  public CuckooClockConfiguration<K, V> setTimeSourceFactory(
      @Nullable Factory<? extends LongSupplier> timeSourceFactory) {
    this.timeSourceFactory = timeSourceFactory;
    return this;
  }

  @Override
  public CuckooClockConfiguration<K, V> addCacheEntryListenerConfiguration(
      CacheEntryListenerConfiguration<K, V> listener) {
    super.addCacheEntryListenerConfiguration(listener);
    return this;
  }

  @Override
  public CuckooClockConfiguration<K, V> removeCacheEntryListenerConfiguration(
      CacheEntryListenerConfiguration<K, V> listener) {
    super.removeCacheEntryListenerConfiguration(listener);
    return this;
  }

  @Override
  public CuckooClockConfiguration<K, V> setTypes(Class<K> keyType, Class<V> valueType) {
    super.setTypes(keyType, valueType);
    return this;
  }

  @Override
  public CuckooClockConfiguration<K, V> setCacheLoaderFactory(
      @Nullable Factory<? extends CacheLoader<K, V>> factory) {
    super.setCacheLoaderFactory(factory);
    return this;
  }

  @Override
  public CuckooClockConfiguration<K, V> setCacheWriterFactory(
      @Nullable Factory<? extends CacheWriter<? super K, ? super V>> factory) {
    super.setCacheWriterFactory(factory);
    return this;
  }

  @Override
  public CuckooClockConfiguration<K, V> setExpiryPolicyFactory(
      @Nullable Factory<? extends ExpiryPolicy> factory) {
    super.setExpiryPolicyFactory(factory);
    return this;
  }

  @Override
  public CuckooClockConfiguration<K, V> setReadThrough(boolean readThrough) {
    super.setReadThrough(readThrough);
    return this;
  }

  @Override
  public CuckooClockConfiguration<K, V> setWriteThrough(boolean writeThrough) {
    super.setWriteThrough(writeThrough);
    return this;
  }

  @Override
  public CuckooClockConfiguration<K, V> setStoreByValue(boolean storeByValue) {
    super.setStoreByValue(storeByValue);
    return this;
  }

  @Override
  public CuckooClockConfiguration<K, V> setStatisticsEnabled(boolean enabled) {
    super.setStatisticsEnabled(enabled);
    return this;
  }

  @Override
  public CuckooClockConfiguration<K, V> setManagementEnabled(boolean enabled) {
    super.setManagementEnabled(enabled);
    return this;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    if (!(object instanceof MutableConfiguration<?, ?> other) || !super.equals(other)) {
      return false;
    }
    // The superclass ignores our settings, so to stay symmetric they count only among ourselves.
    return !(other instanceof CuckooClockConfiguration<?, ?> ours)
        || vendorSettings().equals(ours.vendorSettings());
  }

  @Override
  public int hashCode() {
    return super.hashCode();
  }

  private List<@Nullable Object> vendorSettings() {
    return Arrays.asList(
        budget,
        maxEntries,
        pinned,
        eviction,
        admission,
        reserve,
        missCost,
        invalidation,
        refreshAfterWrite,
        expiryJitter,
        weigherFactory,
        copierFactory,
        evictionListenerFactory,
        timeSourceFactory);
  }

  private CuckooClockConfiguration<K, V> setLimit(long budget, long maxEntries, boolean pinned) {
    this.budget = budget;
    this.maxEntries = maxEntries;
    this.pinned = pinned;
    return this;
  }

  private static long requirePositive(String setting, long amount) {
    if (amount <= 0) {
      throw new IllegalArgumentException(
          setting + " must be positive, but is " + amount + "; for no limit, use setPinned(true)");
    }
    return amount;
  }
}
