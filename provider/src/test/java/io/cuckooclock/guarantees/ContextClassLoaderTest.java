package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.EvictionListener;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.integration.CompletionListenerFuture;
import org.junit.jupiter.api.Test;

class ContextClassLoaderTest extends Fixture {
  @Test
  void userCodeOnOurThreadsSeesItsManagersClassLoader() throws Exception {
    for (int application = 0; application < 2; application++) { // the second reuses the threads
      try (var loader = new URLClassLoader(new URL[0], getClass().getClassLoader());
          CacheManager own = Caching.getCachingProvider().getCacheManager(null, loader)) {
        Map<String, Set<ClassLoader>> seen = new ConcurrentHashMap<>();
        Consumer<String> note =
            role ->
                seen.computeIfAbsent(role, none -> Collections.synchronizedSet(new HashSet<>()))
                    .add(Thread.currentThread().getContextClassLoader());
        useEveryThread(own, note);

        eventually(
            () ->
                assertThat(seen)
                    .containsOnlyKeys("loadAll", "refresh", "listener", "eviction")
                    .allSatisfy((role, loaders) -> assertThat(loaders).containsOnly(loader)));
      }
    }
  }

  private void useEveryThread(CacheManager own, Consumer<String> note) throws Exception {
    Store<Integer, Integer> store = new Store<>();
    store.rows.put(1, 1);
    EvictionListener<Integer, Integer> evictions = (key, value) -> note.accept("eviction");
    Cache<Integer, Integer> cache =
        own.createCache(
            "cache",
            store
                .readThrough(configuration())
                .setMaxEntries(1)
                .setEvictionListenerFactory(() -> evictions)
                .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Lifetimes.seconds(10)))
                .setRefreshAfterWrite(Duration.ofSeconds(1)));
    Recorder.listeningTo(cache, false).afterEvent = event -> note.accept("listener");
    store.beforeLoad = () -> note.accept("loadAll");
    var loaded = new CompletionListenerFuture();
    cache.loadAll(Set.of(1), false, loaded);
    loaded.get();
    store.beforeLoad = () -> note.accept("refresh");
    advance(Duration.ofSeconds(1));
    cache.get(1);
    eventually(() -> assertThat(vendor(cache).usage().refreshes()).isOne());
    cache.put(2, 2);
  }
}
