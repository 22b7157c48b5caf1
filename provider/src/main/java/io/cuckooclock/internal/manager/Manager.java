package io.cuckooclock.internal.manager;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import io.cuckooclock.internal.jcache.CuckooCache;
import io.cuckooclock.internal.operations.Operations;
import io.cuckooclock.internal.settings.Configured;
import io.cuckooclock.internal.settings.ManagerSettings;
import io.cuckooclock.internal.settings.SettingsUse;
import io.cuckooclock.internal.settings.Text;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.support.Unwrapping;
import java.net.URI;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.configuration.Configuration;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;

/** The standard's cache manager. It checks its arguments; {@link Caches} keeps the caches. */
final class Manager implements CuckooClockManager, Configured, Operations.Owner {
  private final CachingProvider provider;
  private final URI uri;
  private final ClassLoader loader;
  private final Properties properties = new Properties();
  private final ManagerSettings settings;
  private final SettingsUse settingsUse;
  private final Consumer<Manager> onClosing;
  private final Caches caches;
  private final AtomicBoolean closed = new AtomicBoolean();

  Manager(
      CachingProvider provider,
      URI uri,
      ClassLoader loader,
      Properties given,
      SharedResources resources,
      Consumer<Manager> onClosing) {
    this.provider = provider;
    this.uri = uri;
    this.loader = loader;
    this.onClosing = onClosing;
    for (String key : given.stringPropertyNames()) { // its defaults too
      properties.put(key, given.getProperty(key));
    }
    properties.putAll(given);
    this.settings = ManagerSettings.load(uri, loader, given);
    this.settingsUse = settings.trackUse();
    this.caches = new Caches(this, settings, settingsUse, resources);
  }

  /** Creates the declared caches. If one fails, nothing is left open. */
  void start() {
    try {
      for (String name : settings.declaredCaches()) {
        caches.getOrCreate(name, new MutableConfiguration<>());
      }
    } catch (Throwable failure) {
      closed.set(true);
      caches.close();
      throw failure;
    }
    settings.log();
    caches.unusedSettings().warnAfter(UnusedSettings.PATIENCE);
  }

  @Override
  public ManagerSettings settings() {
    return settings;
  }

  @Override
  public SettingsUse settingsUse() {
    return settingsUse;
  }

  @Override
  public CachingProvider getCachingProvider() {
    return provider;
  }

  @Override
  public URI getURI() {
    return uri;
  }

  @Override
  public ClassLoader getClassLoader() {
    return loader;
  }

  @Override
  public Properties getProperties() {
    return properties;
  }

  @Override
  public <K, V, C extends Configuration<K, V>> Cache<K, V> createCache(
      String name, C configuration) {
    checkName(name);
    Cache<K, V> created =
        caches.createIfAbsent(name, requireNonNull(configuration, "the configuration is null"));
    if (created == null) {
      String wayOut =
          settings.declaredCaches().contains(name)
              ? "It is listed in \"cuckooclock.caches\" or the Ehcache file; drop it there, or from"
                  + " the other list that creates it, such as \"spring.cache.cache-names\""
              : "Use getCache. " + Store.SHARED_MANAGER_ADVICE;
      throw new CacheException(
          "cache " + Text.quote(name) + " already exists in " + this + ". " + wayOut);
    }
    return created;
  }

  @Override
  public <K, V> @Nullable Cache<K, V> getCache(String name, Class<K> keyType, Class<V> valueType) {
    checkName(name);
    requireNonNull(keyType, "the key type must not be null");
    requireNonNull(valueType, "the value type must not be null");
    CuckooCache<K, V> cache = find(name, keyType, valueType);
    if (cache != null) {
      Configuration<?, ?> actual = cache.monitoring().configuration();
      if (actual.getKeyType() != keyType || actual.getValueType() != valueType) {
        throw new ClassCastException(
            "%s maps %s to %s, not %s to %s"
                .formatted(cache, actual.getKeyType(), actual.getValueType(), keyType, valueType));
      }
    }
    return cache;
  }

  @Override
  public <K, V> @Nullable Cache<K, V> getCache(String name) {
    checkName(name);
    return find(name, Object.class, Object.class);
  }

  @Override
  public Iterable<String> getCacheNames() {
    requireOpen();
    return caches.names();
  }

  @Override
  public void destroyCache(String name) {
    checkName(name);
    CuckooCache<?, ?> cache = caches.get(name);
    if (cache != null) {
      cache.store().announceClear();
      cache.close();
    }
  }

  @Override
  public void enableManagement(String name, boolean enabled) {
    checkName(name);
    CuckooCache<?, ?> cache = caches.get(name);
    if (cache != null) {
      cache.monitoring().setManagementEnabled(enabled);
    }
  }

  @Override
  public void enableStatistics(String name, boolean enabled) {
    checkName(name);
    CuckooCache<?, ?> cache = caches.get(name);
    if (cache != null) {
      cache.monitoring().setStatisticsEnabled(enabled);
    }
  }

  @Override
  public Usage usage() {
    return caches.usage();
  }

  @Override
  public Operations operations() {
    return caches.operations();
  }

  @Override
  public void resizeBudget(long bytes) {
    requireOpen();
    caches.resizeSharedBudget(bytes);
  }

  @Override
  public void observeCaches(Consumer<? super CuckooClockCache<?, ?>> observer) {
    requireOpen();
    caches.observe(requireNonNull(observer, "the observer must not be null"));
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      onClosing.accept(this);
      caches.close();
      caches.unusedSettings().warn();
    }
  }

  @Override
  public boolean isClosed() {
    return closed.get();
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    return Unwrapping.unwrap(this, type, CuckooClockManager.class);
  }

  @Override
  public String toString() {
    return "manager " + Text.quote(uri.toString());
  }

  void requireOpen() {
    if (isClosed()) {
      throw new IllegalStateException(this + " is closed. " + Store.SHARED_MANAGER_ADVICE);
    }
  }

  /** The types are for a cache that is created on demand; the caller checks an existing one's. */
  @SuppressWarnings("unchecked")
  private <K, V> @Nullable CuckooCache<K, V> find(
      String name, Class<?> keyType, Class<?> valueType) {
    CuckooCache<?, ?> cache = caches.get(name);
    if (cache == null && settings.createOnDemand()) {
      var types =
          new MutableConfiguration<K, V>().setTypes((Class<K>) keyType, (Class<V>) valueType);
      cache = caches.getOrCreate(name, types);
    }
    return (CuckooCache<K, V>) cache;
  }

  private void checkName(String name) {
    requireOpen();
    requireNonNull(name, "a cache name must not be null");
  }
}
