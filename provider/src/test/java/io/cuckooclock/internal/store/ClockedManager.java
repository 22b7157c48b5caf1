package io.cuckooclock.internal.store;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.internal.manager.Environment;
import io.cuckooclock.internal.manager.Managers;
import java.net.URI;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import javax.cache.Caching;
import javax.cache.configuration.Configuration;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One test's manager, with a 1 MB budget and a clock that moves only when told. */
public final class ClockedManager implements AfterEachCallback {
  public static final int BUDGET = 1 << 20;

  private final AtomicLong nanoTime = new AtomicLong();
  private final CuckooClockManager manager;

  public ClockedManager() {
    var settings = new Properties();
    settings.setProperty("cuckooclock.budget", Integer.toString(BUDGET));
    manager =
        new Managers(Caching.getCachingProvider(), new Environment(nanoTime::get, true))
            .open(URI.create("clocked"), getClass().getClassLoader(), settings)
            .unwrap(CuckooClockManager.class);
  }

  public <K, V> CuckooClockCache<K, V> create(String name, Configuration<K, V> configuration) {
    return (CuckooClockCache<K, V>) manager.createCache(name, configuration);
  }

  public CuckooClockManager get() {
    return manager;
  }

  public void advance(Duration duration) {
    nanoTime.addAndGet(duration.toNanos());
  }

  @Override
  public void afterEach(ExtensionContext context) {
    manager.close();
  }
}
