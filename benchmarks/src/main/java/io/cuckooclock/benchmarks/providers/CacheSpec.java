package io.cuckooclock.benchmarks.providers;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToIntBiFunction;
import javax.cache.configuration.Factory;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;
import org.ehcache.config.builders.ExpiryPolicyBuilder;
import org.jspecify.annotations.Nullable;

/**
 * What a measurement asks of a cache, in no provider's terms. It starts by reference, eternal and
 * without statistics, and must be given one limit.
 */
public final class CacheSpec<K, V> {
  final Class<K> keyType;
  final Class<V> valueType;
  long limit;
  boolean limitIsBytes;
  @Nullable ToIntBiFunction<? super K, ? super V> weigher;
  boolean byValue;
  boolean statistics;
  boolean evictsOnCaller;
  boolean acceptsListeners;
  boolean fastExpiryCheck;
  @Nullable Factory<ExpiryPolicy> expiry;
  org.ehcache.expiry.ExpiryPolicy<Object, Object> ehcacheExpiry =
      ExpiryPolicyBuilder.noExpiration();

  private CacheSpec(Class<K> keyType, Class<V> valueType) {
    this.keyType = keyType;
    this.valueType = valueType;
  }

  public static <K, V> CacheSpec<K, V> of(Class<K> keyType, Class<V> valueType) {
    return new CacheSpec<>(keyType, valueType);
  }

  public CacheSpec<K, V> entries(long entries) {
    limit = entries;
    limitIsBytes = false;
    return this;
  }

  /** Limits by bytes. CuckooClock and Ehcache weigh by themselves; the others need a weigher. */
  public CacheSpec<K, V> bytes(long bytes) {
    limit = bytes;
    limitIsBytes = true;
    return this;
  }

  /** Sets the bytes of a key and its value, for a limit by bytes. Ehcache takes no weigher. */
  public CacheSpec<K, V> weigher(ToIntBiFunction<? super K, ? super V> weigher) {
    this.weigher = weigher;
    return this;
  }

  public CacheSpec<K, V> byValue(boolean byValue) {
    this.byValue = byValue;
    return this;
  }

  public CacheSpec<K, V> statistics() {
    statistics = true;
    return this;
  }

  /** Lets listeners be registered later, for which cache2k must prepare at a cost. */
  public CacheSpec<K, V> acceptListeners() {
    acceptsListeners = true;
    return this;
  }

  /** Makes Caffeine evict on the writing thread, as the others do, instead of in a pool. */
  public CacheSpec<K, V> evictOnCaller() {
    evictsOnCaller = true;
    return this;
  }

  /** Lets CuckooClock do without the clock on a hit, as cache2k does by default. */
  public CacheSpec<K, V> fastExpiryCheck() {
    fastExpiryCheck = true;
    return this;
  }

  public CacheSpec<K, V> expireAfterWrite(Duration lifetime) {
    expiry = ModifiedExpiryPolicy.factoryOf(standardDuration(lifetime));
    ehcacheExpiry = ExpiryPolicyBuilder.timeToLiveExpiration(lifetime);
    return this;
  }

  /** Asks for the lifetime at each write. */
  public CacheSpec<K, V> expireAfterWrite(Supplier<Duration> lifetime) {
    expiry = () -> new SuppliedExpiry(lifetime);
    ehcacheExpiry =
        ExpiryPolicyBuilder.expiry()
            .create((key, value) -> lifetime.get())
            .update((key, old, value) -> lifetime.get())
            .build();
    return this;
  }

  public CacheSpec<K, V> expireAfterAccess(Duration lifetime) {
    expiry = TouchedExpiryPolicy.factoryOf(standardDuration(lifetime));
    ehcacheExpiry = ExpiryPolicyBuilder.timeToIdleExpiration(lifetime);
    return this;
  }

  /** Returns the part that the standard can express. */
  MutableConfiguration<K, V> standard() {
    return applyTo(new MutableConfiguration<>());
  }

  MutableConfiguration<K, V> applyTo(MutableConfiguration<K, V> configuration) {
    configuration.setTypes(keyType, valueType).setStoreByValue(byValue);
    configuration.setStatisticsEnabled(statistics);
    return expiry == null ? configuration : configuration.setExpiryPolicyFactory(expiry);
  }

  private static javax.cache.expiry.Duration standardDuration(Duration lifetime) {
    return new javax.cache.expiry.Duration(TimeUnit.MILLISECONDS, lifetime.toMillis());
  }

  private record SuppliedExpiry(Supplier<Duration> lifetime) implements ExpiryPolicy {
    @Override
    public javax.cache.expiry.Duration getExpiryForCreation() {
      return standardDuration(lifetime.get());
    }

    @Override
    public javax.cache.expiry.@Nullable Duration getExpiryForAccess() {
      return null;
    }

    @Override
    public javax.cache.expiry.Duration getExpiryForUpdate() {
      return getExpiryForCreation();
    }
  }
}
