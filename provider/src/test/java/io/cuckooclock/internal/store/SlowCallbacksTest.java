package io.cuckooclock.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CompletionListenerFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(120)
class SlowCallbacksTest {
  private static final int MOST_LOADS_AT_ONCE = 128;

  @RegisterExtension final ClockedManager manager = new ClockedManager();

  @Test
  void aSlowProcessorDoesNotTakeBackTheTimeThatReadersHaveEarned() {
    var lifetime = new javax.cache.expiry.Duration(TimeUnit.SECONDS, 3);
    var cache =
        manager.create(
            "hot",
            new MutableConfiguration<String, String>()
                .setExpiryPolicyFactory(AccessedExpiryPolicy.factoryOf(lifetime)));
    cache.put("key", "value");

    cache.invoke(
        "key",
        (entry, arguments) -> {
          for (int second = 0; second < 5; second++) {
            manager.advance(Duration.ofSeconds(1));
            assertThat(cache.get("key")).isNotNull();
          }
          return entry.getValue();
        });

    manager.advance(Duration.ofSeconds(2));
    assertThat(cache.containsKey("key")).isTrue();
  }

  @Test
  void callsOfLoadAllQueueBehindAStalledLoaderAndAllComplete() throws Exception {
    var loader = new StalledLoader();
    var cache =
        manager.create(
            "stalled",
            new MutableConfiguration<Integer, Integer>().setCacheLoaderFactory(() -> loader));
    var completions = new ArrayList<CompletionListenerFuture>();

    for (int key = 0; key < 500; key++) {
      completions.add(new CompletionListenerFuture());
      cache.loadAll(Set.of(key), false, completions.get(key));
    }
    loader.entered.acquire(MOST_LOADS_AT_ONCE);
    loader.gate.complete(true);
    for (CompletionListenerFuture completion : completions) {
      completion.get();
    }

    assertThat(loader.threads).hasSize(MOST_LOADS_AT_ONCE);
    assertThat(cache.usage().entries()).isEqualTo(500);
  }

  private static final class StalledLoader implements CacheLoader<Integer, Integer> {
    final Semaphore entered = new Semaphore(0);
    final CompletableFuture<Boolean> gate = new CompletableFuture<>();
    final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    @Override
    public Integer load(Integer key) {
      threads.add(Thread.currentThread());
      entered.release();
      gate.join();
      return key;
    }

    @Override
    public Map<Integer, Integer> loadAll(Iterable<? extends Integer> keys) {
      Integer key = keys.iterator().next();
      return Map.of(key, load(key));
    }
  }
}
