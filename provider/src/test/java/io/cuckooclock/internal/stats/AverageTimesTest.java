package io.cuckooclock.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.internal.spring.MethodCache;
import io.cuckooclock.internal.store.ClockedManager;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.management.CacheStatisticsMXBean;
import javax.management.JMX;
import javax.management.ObjectName;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Only a sample of calls is timed, yet whatever has been counted has an average time. */
class AverageTimesTest {
  @RegisterExtension final ClockedManager manager = new ClockedManager();

  private final CuckooClockCache<Object, Object> cache =
      manager.create("timed", new MutableConfiguration<>().setStatisticsEnabled(true));
  private final CacheStatisticsMXBean statistics;

  AverageTimesTest() throws Exception {
    statistics =
        JMX.newMXBeanProxy(
            ManagementFactory.getPlatformMBeanServer(),
            new ObjectName("javax.cache:type=CacheStatistics,CacheManager=clocked,Cache=timed"),
            CacheStatisticsMXBean.class);
  }

  interface Call extends ObjIntConsumer<CuckooClockCache<Object, Object>> {}

  static List<Named<Call>> calls() {
    return List.of(
        Named.of("get", (cache, i) -> cache.get(i)),
        Named.of("a miss", (cache, i) -> cache.get(-1)),
        Named.of("getAll", (cache, i) -> cache.getAll(Set.of(i))),
        Named.of("a load", (cache, i) -> cache.get(-1 - i, key -> "loaded")),
        Named.of("a method's miss", (cache, i) -> new MethodCache(cache).getOrMiss(-1, true)),
        Named.of("iteration", (cache, i) -> cache.iterator().next()),
        Named.of("put", (cache, i) -> cache.put(i, "new")),
        Named.of("putAll", (cache, i) -> cache.putAll(Map.of(i, "new"))),
        Named.of("putIfAbsent", (cache, i) -> cache.putIfAbsent(i, "new")),
        Named.of("getAndPut", (cache, i) -> cache.getAndPut(i, "new")),
        Named.of("replace", (cache, i) -> cache.replace(i, "new")),
        Named.of("remove", (cache, i) -> cache.remove(i)),
        Named.of("getAndRemove", (cache, i) -> cache.getAndRemove(i)),
        Named.of("removeAll", (cache, i) -> cache.removeAll()),
        Named.of(
            "a processor's removal",
            (cache, i) ->
                cache.invoke(
                    i,
                    (entry, arguments) -> {
                      entry.remove();
                      return null;
                    })));
  }

  @ParameterizedTest
  @MethodSource("calls")
  void oneCallAfterClearingIsEnough(Call call) {
    for (int i = 0; i < 100; i++) {
      cache.put(i, "old");
      cache.get(i);
      cache.remove(-1);
    }
    statistics.clear();
    assertThatWhatIsCountedHasATime();

    call.accept(cache, 7);

    assertThat(
            statistics.getCacheGets() + statistics.getCachePuts() + statistics.getCacheRemovals())
        .isPositive();
    assertThatWhatIsCountedHasATime();
  }

  @ParameterizedTest
  @MethodSource("calls")
  void soIsOneRareCallAmongManyOthers(Call call) {
    for (int i = 0; i < 3000; i++) {
      cache.put(i, "old");
      cache.replace(i, "older");
    }

    call.accept(cache, 7);

    assertThatWhatIsCountedHasATime();
  }

  @Test
  void callsThatTakeTurnsAreBothSampled() {
    var stripe = new CounterStripe(() -> {});
    for (int i = 0; i < 200_000; i++) {
      stripe.countPut(stripe.startCall(false));
      stripe.countRemoval(stripe.startCall(false));
    }

    assertThat(stripe.sum(CounterStripe.PUT_TIMES)).isBetween(180_000L, 220_000L);
    assertThat(stripe.sum(CounterStripe.REMOVE_TIMES)).isBetween(180_000L, 220_000L);
  }

  @Test
  void pairsOfPutAndRemoveBothHaveATime() {
    for (int i = 0; i < 5000; i++) {
      cache.put(i, "value");
      cache.remove(i);
    }

    assertThatWhatIsCountedHasATime();
  }

  private void assertThatWhatIsCountedHasATime() {
    assertThat(statistics.getAverageGetTime() > 0).isEqualTo(statistics.getCacheGets() > 0);
    assertThat(statistics.getAveragePutTime() > 0).isEqualTo(statistics.getCachePuts() > 0);
    assertThat(statistics.getAverageRemoveTime() > 0).isEqualTo(statistics.getCacheRemovals() > 0);
  }
}
