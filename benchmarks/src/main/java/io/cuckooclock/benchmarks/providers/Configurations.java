package io.cuckooclock.benchmarks.providers;

import com.github.benmanes.caffeine.cache.Scheduler;
import com.github.benmanes.caffeine.cache.Weigher;
import com.github.benmanes.caffeine.jcache.configuration.CaffeineConfiguration;
import com.github.benmanes.caffeine.jcache.copy.JavaSerializationCopier;
import io.cuckooclock.CuckooClockConfiguration;
import java.io.Serializable;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToIntBiFunction;
import javax.cache.configuration.Configuration;
import javax.cache.configuration.Factory;
import org.cache2k.Cache2kBuilder;
import org.cache2k.jcache.ExtendedMutableConfiguration;
import org.cache2k.jcache.JCacheConfig;
import org.ehcache.config.builders.CacheConfigurationBuilder;
import org.ehcache.config.builders.ResourcePoolsBuilder;
import org.ehcache.config.units.MemoryUnit;
import org.ehcache.impl.serialization.CompactJavaSerializer;
import org.ehcache.jsr107.Eh107Configuration;

/** Turns a {@link CacheSpec} into each provider's own configuration. */
final class Configurations {
  private Configurations() {}

  static <K, V> CuckooClockConfiguration<K, V> cuckooClock(CacheSpec<K, V> spec) {
    var configuration = new CuckooClockConfiguration<>(spec.standard());
    if (!spec.limitIsBytes) {
      return configuration.setMaxEntries(spec.limit);
    }
    var weigher = spec.weigher;
    if (weigher != null) {
      Factory<io.cuckooclock.Weigher<K, V>> factory = () -> weigher::applyAsInt;
      configuration.setWeigherFactory(factory);
    }
    return configuration.setBudget(spec.limit);
  }

  static <K, V> Configuration<K, V> caffeine(CacheSpec<K, V> spec) {
    var configuration = new CaffeineConfiguration<>(spec.standard());
    configuration.setCopierFactory(JavaSerializationCopier::new);
    if (spec.limitIsBytes) {
      var weigher = requireWeigher(spec, Provider.CAFFEINE);
      Factory<Weigher<K, V>> factory = () -> weigher::applyAsInt;
      configuration.setWeigherFactory(Optional.of(factory));
      configuration.setMaximumWeight(OptionalLong.of(spec.limit));
    } else {
      configuration.setMaximumSize(OptionalLong.of(spec.limit));
    }
    if (spec.expiry != null) {
      // Without a scheduler, an idle cache expires nothing.
      configuration.setSchedulerFactory(Scheduler::systemScheduler);
    }
    if (spec.evictsOnCaller) {
      configuration.setExecutorFactory(() -> Runnable::run);
    }
    return configuration;
  }

  static <K, V> Configuration<K, V> cache2k(CacheSpec<K, V> spec) {
    var builder = Cache2kBuilder.of(spec.keyType, spec.valueType);
    if (spec.limitIsBytes) {
      builder.weigher(requireWeigher(spec, Provider.CACHE2K)::applyAsInt).maximumWeight(spec.limit);
    } else {
      builder.entryCapacity(spec.limit);
    }
    // Given a configuration of its own, cache2k ignores store-by-value unless told otherwise.
    builder.with(
        JCacheConfig.class,
        jcache ->
            jcache
                .copyAlwaysIfRequested(spec.byValue)
                .supportOnlineListenerAttachment(spec.acceptsListeners));
    return spec.applyTo(ExtendedMutableConfiguration.of(builder));
  }

  @SuppressWarnings("deprecation") // Sizing by bytes and copiers have no successors in Ehcache.
  static <K, V> Configuration<K, V> ehcache(CacheSpec<K, V> spec) {
    var heap =
        spec.limitIsBytes
            ? ResourcePoolsBuilder.newResourcePoolsBuilder().heap(spec.limit, MemoryUnit.B)
            : ResourcePoolsBuilder.heap(spec.limit);
    var builder =
        CacheConfigurationBuilder.newCacheConfigurationBuilder(spec.keyType, spec.valueType, heap);
    if (spec.limitIsBytes) {
      builder = builder.withSizeOfMaxObjectGraph(Long.MAX_VALUE);
    }
    if (spec.byValue) {
      builder = builder.withValueSerializingCopier();
      if (!Serializable.class.isAssignableFrom(spec.valueType)) {
        // Ehcache finds no serializer by itself for a declared type such as Object.
        ClassLoader loader = Configurations.class.getClassLoader();
        builder = builder.withValueSerializer(new CompactJavaSerializer<V>(loader));
      }
    }
    return Eh107Configuration.fromEhcacheCacheConfiguration(builder.withExpiry(spec.ehcacheExpiry));
  }

  private static <K, V> ToIntBiFunction<? super K, ? super V> requireWeigher(
      CacheSpec<K, V> spec, Provider provider) {
    if (spec.weigher == null) {
      throw new IllegalArgumentException(provider.title() + " needs a weigher to limit by bytes");
    }
    return spec.weigher;
  }
}
