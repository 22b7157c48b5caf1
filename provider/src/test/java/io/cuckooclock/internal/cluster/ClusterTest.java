package io.cuckooclock.internal.cluster;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.net.URI;
import java.util.Properties;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;

/** No transport is on this class path. The tests with one are in integration-tests/cluster. */
class ClusterTest {
  private final Properties properties = new Properties();

  @Test
  void namesTheArtifactToAdd() {
    assertThatThrownBy(this::open)
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("io.cuckooclock:cuckooclock-valkey")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void refusesABoundThatCannotBeKept() {
    properties.setProperty("cuckooclock.invalidation.max-staleness", "2ms");
    assertThatThrownBy(this::open)
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("is 2ms, but must be at least 100ms");
  }

  private void open() {
    properties.setProperty("cuckooclock.invalidation.uri", "redis://:hunter2@cache.example");
    new CuckooClockCachingProvider().getCacheManager(URI.create("node"), null, properties);
  }
}
