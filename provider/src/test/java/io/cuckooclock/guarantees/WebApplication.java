package io.cuckooclock.guarantees;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import java.io.Serializable;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.integration.CompletionListenerFuture;

/** Loaded by a disposable class loader, it uses each of the provider's threads and class tables. */
public final class WebApplication implements Callable<CacheManager> {
  @Override
  public CacheManager call() throws Exception {
    CacheManager manager =
        Caching.getCachingProvider()
            .getCacheManager(URI.create("web-application"), getClass().getClassLoader());
    var heard = new CountDownLatch(1);
    CacheEntryExpiredListener<String, Visit> listener = events -> heard.countDown();
    var store = new Store<String, Visit>();
    store.rows.put("loaded", new Visit(Stage.BROWSING, new ArrayList<>()));
    Cache<String, Visit> cache =
        manager.createCache(
            "visits",
            Lifetimes.afterCreation(Lifetimes.seconds(3600))
                .applyTo(store.readThrough(new CuckooClockConfiguration<>()))
                .setStatisticsEnabled(true)
                .setManagementEnabled(true)
                .addCacheEntryListenerConfiguration(
                    new MutableCacheEntryListenerConfiguration<>(
                        () -> listener, null, true, false)));

    var visit = new Visit(Stage.BROWSING, new ArrayList<>(List.of(new Basket(), Duration.ZERO)));
    cache.put("pending", visit);
    if (cache.get("pending").stage() != Stage.BROWSING) {
      throw new AssertionError("another class loader's constant came back");
    }
    ((CuckooClockCache<String, Visit>) cache).put("brief", visit, Duration.ofMillis(1));
    var loaded = new CompletionListenerFuture();
    cache.loadAll(Set.of("loaded"), true, loaded);
    loaded.get();
    heard.await();
    return manager;
  }

  private enum Stage {
    BROWSING
  }

  private record Visit(Stage stage, List<Object> details) {}

  private static final class Basket implements Serializable {
    private static final long serialVersionUID = 1L;

    private Object readResolve() {
      return new Basket();
    }
  }
}
