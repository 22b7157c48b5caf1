package io.cuckooclock.internal.support;

import java.util.ArrayList;
import java.util.List;
import javax.cache.configuration.Factory;
import org.jspecify.annotations.Nullable;

/** The objects that a cache had users' factories make, and must close with itself. */
public final class Callbacks {
  private final List<Object> created = new ArrayList<>();

  public <T> T create(Factory<? extends T> factory) {
    T callback = factory.create();
    if (callback == null) {
      throw new IllegalArgumentException(
          "the factory " + factory.getClass().getName() + " made null; leave it out instead");
    }
    for (Object earlier : created) {
      if (earlier == callback) {
        return callback; // one object in two roles is closed once
      }
    }
    created.add(callback);
    return callback;
  }

  public <T> @Nullable T createIfSet(@Nullable Factory<? extends T> factory) {
    return factory == null ? null : create(factory);
  }

  public void close() {
    created.forEach(Callbacks::closeQuietly);
    created.clear();
  }

  /** Closes it if it can be. A failure is logged, as it must not keep the others open. */
  public static void closeQuietly(@Nullable Object callback) {
    if (callback instanceof AutoCloseable closeable) {
      try {
        closeable.close();
      } catch (Throwable failure) {
        if (failure instanceof InterruptedException) {
          Thread.currentThread().interrupt();
        }
        Log.warn("could not close a " + callback.getClass().getName(), failure);
      }
    }
  }
}
