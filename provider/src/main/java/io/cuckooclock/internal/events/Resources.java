package io.cuckooclock.internal.events;

import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** Closes the objects that users' factories made. */
public final class Resources {
  private Resources() {}

  /** Closes it if it can be. A failure is logged, as it must not keep the others open. */
  public static void close(@Nullable Object resource) {
    if (resource instanceof AutoCloseable closeable) {
      try {
        closeable.close();
      } catch (Throwable failure) {
        if (failure instanceof InterruptedException) {
          Thread.currentThread().interrupt();
        }
        System.getLogger("io.cuckooclock")
            .log(Level.WARNING, "could not close a " + resource.getClass().getName(), failure);
      }
    }
  }
}
