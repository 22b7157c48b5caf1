package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import java.io.Closeable;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.cache.Caching;
import org.junit.jupiter.api.Test;

/** An undeployed application's class loader can be collected, wherever the provider's jar lies. */
class ClassLoaderTest extends Fixture {
  @Test
  void withTheProviderInTheContainer() throws Exception {
    // Another application keeps the shared budget and its timers alive.
    manager
        .createCache(
            "neighbour",
            Lifetimes.afterCreation(Lifetimes.seconds(3600))
                .applyTo(new CuckooClockConfiguration<>()))
        .put("key", "value");

    assertCollected(deployAndClose(WebApplication.class));
  }

  @Test
  void withTheProviderInTheApplication() throws Exception {
    assertCollected(deployAndClose(WebApplication.class, CuckooClockCache.class, Caching.class));
  }

  /** Runs the application on this thread, which lives on as a container's threads do. */
  private static Reference<ClassLoader> deployAndClose(Class<?>... bundled) throws Exception {
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    try (var loader = new ApplicationLoader(bundled)) {
      thread.setContextClassLoader(loader);
      Class<?> type = loader.loadClass(WebApplication.class.getName());
      assertThat(type.getClassLoader()).isSameAs(loader);
      var application = (Callable<?>) type.getConstructor().newInstance();
      ((Closeable) application.call()).close();
      return new WeakReference<>(loader);
    } finally {
      thread.setContextClassLoader(original);
    }
  }

  private static void assertCollected(Reference<ClassLoader> loader) {
    eventually(
        () -> {
          System.gc();
          assertThat(loader.refersTo(null)).as("the class loader is collected").isTrue();
        });
  }

  /** Prefers its own classes to its parent's, as a servlet container's loader does. */
  private static final class ApplicationLoader extends URLClassLoader {
    ApplicationLoader(Class<?>... bundled) {
      super(
          Stream.of(bundled)
              .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
              .toArray(URL[]::new),
          ClassLoaderTest.class.getClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (findLoadedClass(name) == null
          && findResource(name.replace('.', '/') + ".class") != null) {
        return findClass(name);
      }
      return super.loadClass(name, resolve);
    }
  }
}
