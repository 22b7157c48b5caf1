package io.cuckooclock.internal.cache;

import java.util.Collection;
import java.util.Map;
import java.util.function.Function;
import javax.cache.Cache;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheLoaderException;
import javax.cache.integration.CacheWriter;
import javax.cache.integration.CacheWriterException;
import org.jspecify.annotations.Nullable;

/** The loader and the writer, with their failures as the standard's exceptions. */
final class Backend<K, V> {
  private final String cache;
  private final @Nullable CacheLoader<K, V> loader;
  private final @Nullable CacheWriter<? super K, ? super V> writer;
  private final @Nullable Function<K, @Nullable V> readThrough;

  /**
   * @param writer null unless the cache writes through
   */
  Backend(
      String cache,
      @Nullable CacheLoader<K, V> loader,
      boolean readsThrough,
      @Nullable CacheWriter<? super K, ? super V> writer) {
    this.cache = cache;
    this.loader = loader;
    this.writer = writer;
    this.readThrough = readsThrough && loader != null ? loader::load : null;
  }

  boolean hasLoader() {
    return loader != null;
  }

  /** What loads a missed key; null unless the cache reads through. */
  @Nullable Function<K, @Nullable V> readThrough() {
    return readThrough;
  }

  boolean writesThrough() {
    return writer != null;
  }

  @Nullable V load(K key, Function<? super K, ? extends @Nullable V> function) {
    try {
      return function.apply(key);
    } catch (Exception e) {
      throw loaderFailure(e);
    }
  }

  Map<K, V> loadAll(Collection<K> keys) {
    try {
      Map<K, V> loaded = loader == null ? null : loader.loadAll(keys);
      return loaded == null ? Map.of() : loaded;
    } catch (Exception e) {
      throw loaderFailure(e);
    }
  }

  void write(K key, V value) {
    try {
      if (writer != null) {
        writer.write(new CacheEntry<>(key, value));
      }
    } catch (Exception e) {
      throw writerFailure(e);
    }
  }

  void delete(K key) {
    try {
      if (writer != null) {
        writer.delete(key);
      }
    } catch (Exception e) {
      throw writerFailure(e);
    }
  }

  /** After a failure, the collection holds what was not written. */
  @SuppressWarnings("unchecked") // The writer reads and removes entries, and adds none.
  void writeAll(Collection<Cache.Entry<? extends K, ? extends V>> entries) {
    try {
      if (writer != null) {
        ((CacheWriter<K, V>) writer).writeAll(entries);
      }
    } catch (Exception e) {
      throw writerFailure(e);
    }
  }

  /** After a failure, the collection holds what was not deleted. */
  void deleteAll(Collection<K> keys) {
    try {
      if (writer != null) {
        writer.deleteAll(keys);
      }
    } catch (Exception e) {
      throw writerFailure(e);
    }
  }

  private CacheLoaderException loaderFailure(Exception cause) {
    return cause instanceof CacheLoaderException failure
        ? failure
        : new CacheLoaderException("the loader of " + cache + " failed: " + cause, cause);
  }

  private CacheWriterException writerFailure(Exception cause) {
    return cause instanceof CacheWriterException failure
        ? failure
        : new CacheWriterException("the writer of " + cache + " failed: " + cause, cause);
  }
}
