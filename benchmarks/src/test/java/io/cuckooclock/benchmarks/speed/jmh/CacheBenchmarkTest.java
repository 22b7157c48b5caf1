package io.cuckooclock.benchmarks.speed.jmh;

import static org.assertj.core.api.Assertions.assertThatNoException;

import io.cuckooclock.benchmarks.providers.Provider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CacheBenchmarkTest {
  @ParameterizedTest
  @EnumSource
  void theByteBudgetHoldsEveryKeyHoweverAProviderCounts(Provider provider) {
    var requests = new Requests();
    requests.workload = Workload.LIFETIME;
    requests.draw();
    var benchmark = new CacheBenchmark();
    benchmark.provider = provider;
    benchmark.variant = Variant.BYTES;

    benchmark.fill(requests);

    try {
      assertThatNoException().isThrownBy(() -> benchmark.requireHits(requests));
    } finally {
      provider.manager().close();
    }
  }
}
