package io.cuckooclock.internal.manager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  private final CuckooClockManager manager =
      new CuckooClockCachingProvider().getCacheManager().unwrap(CuckooClockManager.class);

  @AfterEach
  void close() {
    manager.close();
  }

  @Test
  void aResizeMustLeaveRoomForTheCachesOwnBudgets() {
    manager.createCache("own", new CuckooClockConfiguration<>().setBudget(HEAP / 2));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> manager.resizeBudget(HEAP * 3 / 4))
        .withMessageContaining("exceed the heap");
    assertThat(manager.usage().budget()).hasValue(HEAP / 2 + HEAP / 4);
  }

  @Test
  void anEmptyCacheIsChargedForItsOwnObjects() {
    manager.createCache("first", new MutableConfiguration<>());
    long before = manager.usage().bytes();
    manager.createCache("second", new MutableConfiguration<>());

    assertThat(manager.usage().bytes() - before).isBetween(3_000L, 7_000L);
  }

  @Test
  void anArrayThatCannotFitIsRefusedUncopied() {
    Cache<String, byte[]> cache =
        manager.createCache(
            "small", new CuckooClockConfiguration<String, byte[]>().setBudget(1 << 20));
    byte[] large = new byte[16 << 20];
    cache.put("key", large); // the first refusal starts the logger
    cache.put("key", new byte[1]);
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    cache.put("key", large);

    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(1 << 20);
    assertThat(cache.containsKey("key")).isFalse();
  }

  @Test
  void theSumKeepsToTheBudgetWhileBytesMoveBetweenCaches() {
    manager.resizeBudget(1 << 20);
    List<Cache<Integer, byte[]>> caches = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      caches.add(manager.createCache("cache" + i, new MutableConfiguration<Integer, byte[]>()));
    }
    var writer =
        CompletableFuture.runAsync(
            () -> {
              for (int key = 0; key < 5_000; key++) {
                caches.get(key % 4).put(key, new byte[90_000]);
              }
            });
    long most = 0;
    while (!writer.isDone()) {
      most = Math.max(most, manager.usage().bytes());
    }
    writer.join();

    assertThat(most).isLessThanOrEqualTo(1 << 20);
  }

  @Test
  void anObserverSeesEachCacheOnceEvenIfItThrows() {
    List<String> seen = new ArrayList<>();
    manager.createCache("before", new MutableConfiguration<>());
    manager.observeCaches(
        cache -> {
          seen.add(cache.getName());
          throw new IllegalStateException("a broken monitor");
        });
    manager.createCache("after", new MutableConfiguration<>());

    assertThat(seen).containsExactly("before", "after");
  }
}
