package io.cuckooclock.internal.store;

import java.util.Collection;
import javax.cache.Cache;
import javax.cache.integration.CacheWriter;
import javax.cache.integration.CacheWriterException;
import org.jspecify.annotations.Nullable;

/** The cache's writer, if it writes through, with its failures as the standard's exception. */
final class WriteThrough<K, V> {
  private final String cache;
  private final @Nullable CacheWriter<? super K, ? super V> writer;

  WriteThrough(String cache, @Nullable CacheWriter<? super K, ? super V> writer) {
    this.cache = cache;
    this.writer = writer;
  }

  boolean isEnabled() {
    return writer != null;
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

  private CacheWriterException writerFailure(Exception cause) {
    return cause instanceof CacheWriterException failure
        ? failure
        : new CacheWriterException("the writer of " + cache + " failed: " + cause, cause);
  }
}
