package io.cuckooclock.benchmarks.speed.jmh;

import static org.assertj.core.api.Assertions.assertThatNoException;

import io.cuckooclock.benchmarks.providers.Provider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CacheBenchmarkTest {
  @ParameterizedTest
  @EnumSource
  void theByteBudgetHoldsEveryKeyHoweverAProviderCounts(Provider provider) {
    assertFills(provider, Workload.LIFETIME, Variant.BYTES, Value.ROW);
  }

  @ParameterizedTest
  @EnumSource
  void everyValueIsCopied(Value value) {
    assertFills(Provider.CUCKOOCLOCK, Workload.STORE, Variant.PLAIN, value);
  }

  private static void assertFills(
      Provider provider, Workload workload, Variant variant, Value value) {
    var requests = new Requests();
    requests.workload = workload;
    requests.draw();
    var benchmark = new CacheBenchmark();
    benchmark.provider = provider;
    benchmark.variant = variant;
    benchmark.value = value;

    benchmark.fill(requests);

    try {
      assertThatNoException().isThrownBy(() -> benchmark.requireHits(requests));
    } finally {
      provider.manager().close();
    }
  }
}
