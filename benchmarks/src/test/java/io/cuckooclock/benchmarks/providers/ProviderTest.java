package io.cuckooclock.benchmarks.providers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.stream.StreamSupport;
import javax.cache.Cache;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A comparison is fair only if each provider really does what the description asks. */
class ProviderTest {
  @ParameterizedTest
  @EnumSource
  void keepsToALimitOfEntries(Provider provider) {
    assertThat(heldAfterOverfilling(provider, spec().entries(100))).isBetween(90L, 100L);
  }

  @ParameterizedTest
  @EnumSource
  void keepsToALimitOfBytes(Provider provider) {
    var spec = spec().bytes(1_000_000).weigher((key, value) -> ((byte[]) value).length);

    assertThat(heldAfterOverfilling(provider, spec)).isBetween(80L, 100L);
  }

  @ParameterizedTest
  @EnumSource
  void copiesInAndOutByValue(Provider provider) {
    try (Cache<Long, Object> cache = provider.create(spec().entries(10).byValue(true))) {
      int[][] value = {{1}};
      cache.put(1L, value);
      value[0][0] = 2;
      ((int[][]) cache.get(1L))[0][0] = 3;

      assertThat(cache.get(1L)).isEqualTo(new int[][] {{1}});
    }
  }

  @ParameterizedTest
  @EnumSource
  void sharesByReference(Provider provider) {
    var spec = spec().entries(10).expireAfterAccess(Duration.ofHours(1));
    try (Cache<Long, Object> cache = provider.create(spec)) {
      int[] value = {1};
      cache.put(1L, value);

      assertThat(cache.get(1L)).isSameAs(value);
    }
  }

  @ParameterizedTest
  @EnumSource
  void appliesTheLifetime(Provider provider) {
    try (var cache = provider.create(spec().entries(10).expireAfterWrite(Duration.ZERO))) {
      cache.put(1L, "gone at once");

      assertThat(cache.get(1L)).isNull();
    }
  }

  @ParameterizedTest
  @EnumSource
  void countsHitsWithStatistics(Provider provider) throws JMException {
    try (Cache<Long, Object> cache = provider.create(spec().entries(10).statistics())) {
      cache.put(1L, "one");
      cache.get(1L);

      var server = ManagementFactory.getPlatformMBeanServer();
      var pattern = new ObjectName("javax.cache:type=CacheStatistics,*,Cache=" + cache.getName());
      ObjectName bean = server.queryNames(pattern, null).iterator().next();
      assertThat(server.getAttribute(bean, "CacheHits")).isEqualTo(1L);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CAFFEINE", "CACHE2K"})
  void refusesBytesWithoutAWeigher(Provider provider) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> provider.create(spec().bytes(1_000_000)))
        .withMessageContaining("needs a weigher");
  }

  private static CacheSpec<Long, Object> spec() {
    return CacheSpec.of(Long.class, Object.class).evictOnCaller();
  }

  private static long heldAfterOverfilling(Provider provider, CacheSpec<Long, Object> spec) {
    try (Cache<Long, Object> cache = provider.create(spec)) {
      for (long key = 0; key < 500; key++) {
        cache.put(key, new byte[10_000]);
      }
      return StreamSupport.stream(cache.spliterator(), false).count();
    }
  }
}
