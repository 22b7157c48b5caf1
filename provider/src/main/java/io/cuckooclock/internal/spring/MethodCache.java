package io.cuckooclock.internal.spring;

import io.cuckooclock.internal.copying.CopyException;
import io.cuckooclock.internal.jcache.CuckooCache;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.store.Write;
import io.cuckooclock.internal.support.Log;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/**
 * A cache as cached methods use it.
 *
 * <p>A method never fails for the cache's sake. Where the built-in copier cannot copy its key or
 * its result, the caller gets the result, nothing is cached, and an older value goes.
 */
public final class MethodCache {
  private final CuckooCache<Object, Object> cache;
  private final Store<Object, Object> store;
  private final AtomicBoolean warned = new AtomicBoolean();

  @SuppressWarnings("unchecked") // A class literal has no type arguments.
  public MethodCache(Cache<Object, Object> cache) {
    this.cache = cache.unwrap(CuckooCache.class);
    this.store = this.cache.store();
  }

  /** As the standard's {@code get}. */
  public @Nullable Object get(Object key) {
    try {
      return cache.get(key);
    } catch (CopyException e) {
      report(e);
      return null;
    }
  }

  /** Returns the key's value, which on a miss one caller computes while the others wait. */
  public Object get(Object key, Supplier<Object> method) {
    check(key);
    try (Write<Object, Object> write = store.claim(key, Origin.ATOMIC)) {
      Object present = write.lookUp();
      if (present != null) {
        write.access();
        return Objects.requireNonNull(store.copyPolicy().copyIfPresent(present));
      }
      Object result = method.get();
      try {
        write.putComputed(key, result);
      } catch (CopyException e) {
        report(e);
        write.writeAround(key, result, Origin.COMPUTED);
      }
      return result;
    } catch (CopyException e) {
      report(e);
    }
    return writeAroundKey(key, method.get());
  }

  /** As the standard's {@code put}. */
  public void put(Object key, Object value) {
    check(key);
    store.copyPolicy().checkValue(value);
    try (Write<Object, Object> write = store.claim(key, Origin.PUT)) {
      try {
        write.put(key, value, Write.BY_POLICY);
      } catch (CopyException e) {
        report(e);
        write.writeAround(key, value, Origin.PUT);
      }
    } catch (CopyException e) {
      report(e);
      writeAroundKey(key, value);
    }
  }

  /** No node can hold a key that has no copy, so this tells the others only what a load would. */
  private Object writeAroundKey(Object key, Object value) {
    try (Write<Object, Object> write = store.claim(key, Origin.MODIFY)) {
      write.writeAround(key, value, Origin.COMPUTED);
    }
    return value;
  }

  private void check(Object key) {
    store.requireOpen();
    store.copyPolicy().checkKey(key);
  }

  private void report(CopyException failure) {
    store.counters().loads().countCopyFailure();
    if (warned.compareAndSet(false, true)) {
      // The cause may quote an exception of the application's.
      String cause = String.valueOf(failure.getMessage()).replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ");
      Log.warn(
          "%s did not cache a method's result. %s This is logged once; Usage.copyFailures() counts all."
              .formatted(store, cause));
    }
  }
}
