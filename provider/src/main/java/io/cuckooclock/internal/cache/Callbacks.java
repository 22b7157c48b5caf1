package io.cuckooclock.internal.cache;

import io.cuckooclock.internal.events.Resources;
import java.util.ArrayList;
import java.util.List;
import javax.cache.configuration.Factory;
import org.jspecify.annotations.Nullable;

/** The objects that a cache had users' factories make, and must close with itself. */
public final class Callbacks {
  private final List<Object> created = new ArrayList<>();

  <T> T create(Factory<? extends T> factory) {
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
    created.forEach(Resources::close);
    created.clear();
  }
}
