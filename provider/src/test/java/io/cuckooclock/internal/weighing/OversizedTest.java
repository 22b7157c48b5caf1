package io.cuckooclock.internal.weighing;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.internal.objects.InACache;
import io.cuckooclock.internal.objects.Samples;
import io.cuckooclock.internal.objects.Samples.Sample;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Values that are far larger than their budget, by value. */
@SuppressWarnings({"serial", "UnusedVariable", "UnnecessaryStringBuilder"})
class OversizedTest extends InACache {
  private static final int LIMIT = 64 * 1024;

  static final class Bean implements Serializable {
    Object held;
    transient Object scratch;

    Bean(Object held) {
      this.held = held;
    }
  }

  private static List<Object> beans(int count, int bytes) {
    return IntStream.range(0, count)
        .<Object>mapToObj(i -> new Bean(new byte[bytes]))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static Object chain() {
    Bean chain = null;
    for (int i = 0; i < 500_000; i++) {
      chain = new Bean(chain);
    }
    return chain;
  }

  static Stream<Sample> large() {
    return Stream.<Supplier<Object>>of(
            () -> beans(300_000, 8),
            () -> beans(1_000, 10_000),
            () -> new Bean(new long[1_000_000]),
            () -> new Object[] {new byte[5_000_000], new byte[5_000_000]},
            () -> new Object[2_000_000],
            () -> new StringBuilder("a".repeat(10_000_000)),
            () -> ByteBuffer.allocate(10_000_000),
            () -> new HashSet<>(beans(300_000, 0)),
            () -> Collections.synchronizedList(beans(300_000, 8)),
            () -> new AtomicReference<>(new byte[10_000_000]),
            OversizedTest::chain)
        .map(Samples::sample);
  }

  @ParameterizedTest
  @MethodSource("large")
  void everyWriteRefusesItWithinMemoryProportionalToTheLimit(Sample sample) {
    var cache = cache("cache.values.budget=" + LIMIT);
    Object value = sample.make();
    cache.put(1, value); // meets the classes
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    for (Runnable write : writes(cache, value)) {
      long before = threads.getCurrentThreadAllocatedBytes();
      write.run();

      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(24L * LIMIT);
      assertThat(cache.containsKey(1)).isFalse();
    }
    assertThat(cache.usage().oversizedRefusals()).isEqualTo(5);
  }

  private static List<Runnable> writes(CuckooClockCache<Object, Object> cache, Object value) {
    return List.of(
        () -> cache.put(1, value),
        () -> cache.putAll(Map.of(1, value)),
        () -> cache.get(1, key -> value),
        () ->
            cache.invoke(
                1,
                (entry, arguments) -> {
                  entry.setValue(value);
                  return entry.getValue();
                }));
  }

  @Test
  void whatTheCopyLeavesOutDoesNotCount() {
    Bean bean = new Bean("small");
    bean.scratch = new byte[10_000_000];

    assertThat(hit(bean).held).isEqualTo("small");
  }

  @Test
  void anAsynchronousListenerSeesItAsItWasPut() throws Exception {
    var cache = cache();
    var changed = new CompletableFuture<Void>();
    var seen = new CompletableFuture<Byte>();
    CacheEntryCreatedListener<Object, Object> listener =
        events -> {
          changed.join();
          seen.complete(((byte[]) events.iterator().next().getValue())[0]);
        };
    cache.registerCacheEntryListener(
        new MutableCacheEntryListenerConfiguration<>(() -> listener, null, false, false));
    byte[] value = new byte[2_000_000];
    // The writer may wait for a listener that is this far behind, so the count tells when it has
    // put.
    var put = CompletableFuture.runAsync(() -> cache.put(1, value));
    while (cache.usage().oversizedRefusals() == 0) {
      Thread.onSpinWait();
    }

    value[0] = 1;
    changed.complete(null);

    assertThat(seen.get()).isZero();
    put.get();
  }
}
