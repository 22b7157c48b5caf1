package io.cuckooclock.internal.cache;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.budget.Budget;
import io.cuckooclock.internal.settings.CacheSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.cache.Cache;
import javax.cache.integration.CompletionListener;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorResult;
import org.jspecify.annotations.Nullable;

/**
 * The operations on entries. Each checks its arguments and decides; {@link Write} does the rest.
 */
public final class CuckooCache<K, V> extends BaseCache<K, V> {
  private final CopyPolicy<K, V> copyPolicy;
  private final Loads<K, V> loads;
  private final BulkWrites<K, V> bulkWrites;

  /**
   * @param callbacks takes what users' factories make; the caller closes it if this throws
   */
  public CuckooCache(
      CacheContext context, CacheSettings<K, V> settings, Budget budget, Callbacks callbacks) {
    super(context, settings, budget, callbacks);
    this.copyPolicy = store.copyPolicy;
    this.loads = new Loads<>(store, context.loaders());
    this.bulkWrites = new BulkWrites<>(store);
  }

  @Override
  public @Nullable V get(K key) {
    V value = reader.get(checked(key));
    if (value != null) {
      return copyPolicy.copy(value);
    }
    var readThrough = store.backend.readThrough();
    if (readThrough != null) {
      return loads.load(key, readThrough);
    }
    reader.leaveToCaller(key);
    return null;
  }

  @Override
  public @Nullable V get(K key, Function<? super K, ? extends @Nullable V> loader) {
    checked(key);
    requireNonNull(loader, "the loader must not be null");
    V value = reader.get(key);
    return value != null ? copyPolicy.copy(value) : loads.load(key, loader);
  }

  @Override
  public Map<K, V> getAll(Set<? extends K> keys) {
    return loads.getAll(checkedCopy(keys));
  }

  @Override
  public boolean containsKey(K key) {
    return reader.contains(checked(key));
  }

  @Override
  public void loadAll(
      Set<? extends K> keys, boolean replaceExistingValues, @Nullable CompletionListener listener) {
    loads.loadInBackground(checkedCopy(keys), replaceExistingValues, listener);
  }

  @Override
  public void put(K key, V value) {
    try (Write<K, V> write = open(key, value, Origin.PUT)) {
      write.put(key, value, Write.BY_POLICY);
    }
  }

  @Override
  public void put(K key, V value, Duration lifetime) {
    requireOpen();
    if (requireNonNull(lifetime, "the lifetime must not be null").isNegative()) {
      throw new IllegalArgumentException("a lifetime must not be negative, but is " + lifetime);
    }
    if (!store.expiryCalculator.isTimed()) {
      throw new IllegalStateException(
          store.description
              + " is eternal, so its entries have no room for a deadline; give it an expiry policy,"
              + " such as CreatedExpiryPolicy.factoryOf(Duration.ETERNAL)");
    }
    try (Write<K, V> write = open(key, value, Origin.PUT)) {
      write.put(key, value, TimeUnit.NANOSECONDS.convert(lifetime));
    }
  }

  @Override
  public @Nullable V getAndPut(K key, V value) {
    try (Write<K, V> write = open(key, value, Origin.OVERWRITE)) {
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
    try (Write<K, V> write = open(key, value, Origin.ATOMIC)) {
      if (write.lookUp() != null) {
        return false;
      }
      write.put(key, value, Write.BY_POLICY);
      return true;
    }
  }

  @Override
  public boolean replace(K key, V value) {
    try (Write<K, V> write = open(key, value, Origin.MODIFY)) {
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
    try (Write<K, V> write = open(key, newValue, Origin.MODIFY)) {
      if (!holds(write, oldValue)) {
        return false;
      }
      write.put(key, newValue, Write.BY_POLICY);
      return true;
    }
  }

  @Override
  public @Nullable V getAndReplace(K key, V value) {
    try (Write<K, V> write = open(key, value, Origin.MODIFY)) {
      V old = copyPolicy.copyIfPresent(write.lookUp());
      if (old != null) {
        write.put(key, value, Write.BY_POLICY);
      }
      return old;
    }
  }

  @Override
  public boolean remove(K key) {
    try (Write<K, V> write = Write.open(store, checked(key), Origin.MODIFY)) {
      boolean present = write.current() != null;
      write.remove(key);
      return present;
    }
  }

  @Override
  public boolean remove(K key, V oldValue) {
    checkExpectation(oldValue);
    try (Write<K, V> write = Write.open(store, checked(key), Origin.MODIFY)) {
      if (!holds(write, oldValue)) {
        return false;
      }
      write.remove(key);
      return true;
    }
  }

  @Override
  public @Nullable V getAndRemove(K key) {
    try (Write<K, V> write = Write.open(store, checked(key), Origin.MODIFY)) {
      V old = copyPolicy.copyIfPresent(write.lookUp());
      write.remove(key);
      return old;
    }
  }

  @Override
  public void removeAll(Set<? extends K> keys) {
    bulkWrites.removeAll(checkedCopy(keys), Origin.MODIFY);
  }

  @Override
  public void removeAll() {
    requireOpen();
    try {
      if (store.backend.writesThrough()) {
        bulkWrites.removeAll(liveKeys(), Origin.SWEEP);
        store.account.forgetAll();
      } else {
        sweeps.removeAll();
      }
    } finally {
      tellOtherNodesOfClear();
    }
  }

  @Override
  public void clear() {
    requireOpen();
    sweeps.clear();
    tellOtherNodesOfClear();
  }

  @Override
  public <T> T invoke(K key, EntryProcessor<K, V, T> processor, Object... arguments) {
    copyPolicy.checkKey(checked(key));
    requireNonNull(processor, "the entry processor must not be null");
    return Invocation.run(store, key, processor, arguments);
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

  private Write<K, V> open(K key, V value, Origin origin) {
    requireOpen();
    copyPolicy.checkKey(key);
    copyPolicy.checkValue(value);
    return Write.open(store, key, origin);
  }

  /** Whether the key has the expected value. Finding another one counts as an access. */
  private boolean holds(Write<K, V> write, V expected) {
    if (expected.equals(write.lookUp())) {
      return true;
    }
    write.access();
    return false;
  }

  private Set<K> liveKeys() {
    Set<K> keys = new LinkedHashSet<>();
    for (var entry : store.table) {
      if (reader.peek(entry) != null) {
        keys.add(copyPolicy.copyKey(entry.key));
      }
    }
    return keys;
  }

  private K checked(K key) {
    requireOpen();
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
