package io.cuckooclock.internal.jcache;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.AdmissionFilter;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Usage;
import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.loading.Loading;
import io.cuckooclock.internal.settings.CacheSettings;
import io.cuckooclock.internal.settings.Text;
import io.cuckooclock.internal.store.BulkWrites;
import io.cuckooclock.internal.store.CacheContext;
import io.cuckooclock.internal.store.CopyPolicy;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Reader;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.store.Write;
import io.cuckooclock.internal.support.Callbacks;
import io.cuckooclock.internal.support.Unwrapping;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.configuration.Configuration;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CompletionListener;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorResult;
import org.jspecify.annotations.Nullable;

/**
 * The standard's cache. Each operation checks its arguments and decides; {@link Write} does the
 * rest.
 */
public final class CuckooCache<K, V> implements CuckooClockCache<K, V> {
  private final String name;
  private final CacheContext context;
  private final Store<K, V> store;
  private final Reader<K, V> reader;
  private final CopyPolicy<K, V> copyPolicy;
  private final Loading<K, V> loads;
  private final BulkWrites<K, V> bulkWrites;
  private final Monitoring<K, V> monitoring;
  private final AtomicBoolean closing = new AtomicBoolean();
  private volatile boolean closed;

  /**
   * @param callbacks takes what users' factories make; the caller closes it if this throws
   */
  public CuckooCache(
      CacheContext context, CacheSettings<K, V> settings, Budget budget, Callbacks callbacks) {
    CuckooClockConfiguration<K, V> given = settings.configuration();
    CacheLoader<K, V> loader = callbacks.createIfSet(given.getCacheLoaderFactory());
    this.name = settings.name();
    this.context = context;
    this.store = new Store<>(this, context, settings, budget, callbacks);
    this.reader = store.reader();
    this.copyPolicy = store.copyPolicy();
    this.loads = new Loading<>(store, loader, given.isReadThrough(), context.loaders());
    this.bulkWrites = new BulkWrites<>(store);
    this.monitoring = new Monitoring<>(settings, store, context, given);
  }

  /** Does the rest of the set-up. If that fails, the caller closes the cache. */
  public void start(CuckooClockConfiguration<K, V> configuration) {
    configuration.getCacheEntryListenerConfigurations().forEach(store.listeners()::register);
    monitoring.setStatisticsEnabled(configuration.isStatisticsEnabled());
    monitoring.setManagementEnabled(configuration.isManagementEnabled());
    store.budget().trim(store.budget().timeIfNeeded());
  }

  public Store<K, V> store() {
    return store;
  }

  public Loading<K, V> loading() {
    return loads;
  }

  public Monitoring<K, V> monitoring() {
    return monitoring;
  }

  @Override
  public @Nullable V get(K key) {
    V value =
        reader.isDirect()
            ? reader.getDirectly(nonNull(key))
            : copyPolicy.copyIfPresent(reader.get(checked(key)));
    return value != null ? value : loads.onMiss(key);
  }

  @Override
  public @Nullable V get(K key, Function<? super K, ? extends @Nullable V> loader) {
    checked(key);
    requireNonNull(loader, "the loader must not be null");
    return loads.get(key, loader);
  }

  @Override
  public CompletableFuture<V> getAsync(
      K key, Function<? super K, ? extends CompletionStage<? extends V>> loader) {
    checked(key);
    requireNonNull(loader, "the loader must not be null");
    return loads.getAsync(key, loader);
  }

  @Override
  public Map<K, V> getAll(Set<? extends K> keys) {
    return loads.getAll(checkedCopy(keys));
  }

  @Override
  public boolean containsKey(K key) {
    boolean present = reader.contains(checked(key));
    if (!present) {
      reader.leaveToCaller(key);
    }
    return present;
  }

  @Override
  public void loadAll(
      Set<? extends K> keys, boolean replaceExistingValues, @Nullable CompletionListener listener) {
    loads.loadAll(checkedCopy(keys), replaceExistingValues, listener);
  }

  @Override
  public void put(K key, V value) {
    check(key, value);
    if (!store.plainWrites().tryPut(key, value)) {
      try (Write<K, V> write = store.claim(key, Origin.PUT)) {
        write.put(key, value, Write.BY_POLICY);
      }
    }
  }

  @Override
  public void put(K key, V value, Duration lifetime) {
    requireOpen();
    if (requireNonNull(lifetime, "the lifetime must not be null").isNegative()) {
      throw new IllegalArgumentException("a lifetime must not be negative, but is " + lifetime);
    }
    if (!store.isTimed()) {
      throw new IllegalStateException(
          store
              + " is eternal, so its entries have no room for a deadline; give it an expiry policy,"
              + " such as CreatedExpiryPolicy.factoryOf(Duration.ETERNAL)");
    }
    long nanos = TimeUnit.NANOSECONDS.convert(lifetime);
    try (Write<K, V> write = claim(key, value, Origin.PUT)) {
      loads.beforePut(key, nanos);
      write.put(key, value, nanos);
    }
  }

  @Override
  public @Nullable V getAndPut(K key, V value) {
    try (Write<K, V> write = claim(key, value, Origin.OVERWRITE)) {
      V old = copyPolicy.copyIfPresent(write.lookUp());
      write.put(key, value, Write.BY_POLICY);
      return old;
    }
  }

  @Override
  public void putAll(Map<? extends K, ? extends V> map) {
    requireOpen();
    Map<K, V> values = new LinkedHashMap<>(requireNonNull(map, "the map must not be null"));
    values.keySet().forEach(copyPolicy::checkKey);
    values.values().forEach(copyPolicy::checkValue);
    bulkWrites.putAll(values);
  }

  @Override
  public boolean putIfAbsent(K key, V value) {
    try (Write<K, V> write = claim(key, value, Origin.ATOMIC)) {
      if (write.lookUp() != null) {
        return false;
      }
      write.put(key, value, Write.BY_POLICY);
      return true;
    }
  }

  @Override
  public boolean replace(K key, V value) {
    try (Write<K, V> write = claim(key, value, Origin.MODIFY)) {
      if (write.lookUp() == null) {
        return false;
      }
      write.put(key, value, Write.BY_POLICY);
      return true;
    }
  }

  @Override
  public boolean replace(K key, V oldValue, V newValue) {
    checkExpectation(oldValue);
    try (Write<K, V> write = claim(key, newValue, Origin.MODIFY)) {
      if (!holds(write, oldValue)) {
        return false;
      }
      write.put(key, newValue, Write.BY_POLICY);
      return true;
    }
  }

  @Override
  public @Nullable V getAndReplace(K key, V value) {
    try (Write<K, V> write = claim(key, value, Origin.MODIFY)) {
      V old = copyPolicy.copyIfPresent(write.lookUp());
      if (old != null) {
        write.put(key, value, Write.BY_POLICY);
      }
      return old;
    }
  }

  @Override
  public boolean remove(K key) {
    try (Write<K, V> write = store.claim(checked(key), Origin.MODIFY)) {
      boolean present = write.current() != null;
      write.remove(key);
      return present;
    }
  }

  @Override
  public boolean remove(K key, V oldValue) {
    checkExpectation(oldValue);
    try (Write<K, V> write = store.claim(checked(key), Origin.MODIFY)) {
      if (!holds(write, oldValue)) {
        return false;
      }
      write.remove(key);
      return true;
    }
  }

  @Override
  public @Nullable V getAndRemove(K key) {
    try (Write<K, V> write = store.claim(checked(key), Origin.MODIFY)) {
      V old = copyPolicy.copyIfPresent(write.lookUp());
      write.remove(key);
      return old;
    }
  }

  @Override
  public void removeAll(Set<? extends K> keys) {
    bulkWrites.removeAll(checkedCopy(keys));
  }

  @Override
  public void removeAll() {
    requireOpen();
    bulkWrites.removeAll();
  }

  @Override
  public void clear() {
    requireOpen();
    store.clear();
    store.announceClear();
  }

  @Override
  public <T> T invoke(K key, EntryProcessor<K, V, T> processor, Object... arguments) {
    copyPolicy.checkKey(checked(key));
    requireNonNull(processor, "the entry processor must not be null");
    return Invocation.run(store, loads, key, processor, arguments);
  }

  @Override
  public <T> Map<K, EntryProcessorResult<T>> invokeAll(
      Set<? extends K> keys, EntryProcessor<K, V, T> processor, Object... arguments) {
    Set<K> checkedKeys = checkedCopy(keys);
    requireNonNull(processor, "the entry processor must not be null");
    Map<K, EntryProcessorResult<T>> results = new HashMap<>();
    for (K key : checkedKeys) {
      try {
        T result = invoke(key, processor, arguments);
        if (result != null) {
          results.put(key, () -> result);
        }
      } catch (Exception e) {
        results.put(
            key,
            () -> {
              throw Invocation.failure(e);
            });
      }
    }
    return results;
  }

  @Override
  public Iterator<Cache.Entry<K, V>> iterator() {
    requireOpen();
    return new CacheIterator<>(store, this::remove);
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public CacheManager getCacheManager() {
    return context.manager();
  }

  @Override
  public <C extends Configuration<K, V>> C getConfiguration(Class<C> type) {
    LiveConfiguration<K, V> live = monitoring.configuration();
    return Unwrapping.unwrap(
        type.isInstance(live) ? live : live.snapshot(), type, CuckooClockConfiguration.class);
  }

  @Override
  public void registerCacheEntryListener(CacheEntryListenerConfiguration<K, V> listener) {
    requireOpen();
    store.listeners().register(requireNonNull(listener, "the listener must not be null"));
  }

  @Override
  public void deregisterCacheEntryListener(CacheEntryListenerConfiguration<K, V> listener) {
    requireOpen();
    store.listeners().deregister(requireNonNull(listener, "the listener must not be null"));
  }

  @Override
  public Usage usage() {
    return monitoring.usage();
  }

  @Override
  public AdmissionFilter<K> admissionFilter() {
    requireOpen();
    return new FilterView<>(store);
  }

  @Override
  public void cleanUp() {
    requireOpen();
    store.cleanUp();
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    return Unwrapping.unwrap(this, type, CuckooClockCache.class);
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    if (!closing.compareAndSet(false, true)) {
      return;
    }
    reader.close();
    closed = true;
    store.close(
        () -> {
          try {
            monitoring.close(); // while the name is still this cache's
          } finally {
            context.onClosing().accept(this);
          }
        });
  }

  @Override
  public String toString() {
    return store + " of manager " + Text.quote(context.manager().getURI().toString());
  }

  /** Reads the flag here, as going through the store would slow every call. */
  private void requireOpen() {
    if (closed) {
      store.requireOpen();
    }
  }

  private Write<K, V> claim(K key, V value, Origin origin) {
    check(key, value);
    return store.claim(key, origin);
  }

  private void check(K key, V value) {
    requireOpen();
    copyPolicy.checkKey(key);
    copyPolicy.checkValue(value);
  }

  /** Whether the key has the expected value. Finding another one counts as an access. */
  private boolean holds(Write<K, V> write, V expected) {
    if (expected.equals(write.lookUp())) {
      return true;
    }
    write.access();
    return false;
  }

  private K checked(K key) {
    requireOpen();
    return nonNull(key);
  }

  private static <K> K nonNull(K key) {
    return requireNonNull(key, "a key must not be null");
  }

  private void checkExpectation(V expected) {
    requireOpen();
    requireNonNull(expected, "the expected value must not be null");
  }

  /** Reads the caller's set once, on the caller's thread. */
  private Set<K> checkedCopy(Set<? extends K> keys) {
    requireOpen();
    Set<K> copy = new LinkedHashSet<>(requireNonNull(keys, "the keys must not be null"));
    if (copy.contains(null)) {
      throw new NullPointerException("a key must not be null");
    }
    return copy;
  }
}
