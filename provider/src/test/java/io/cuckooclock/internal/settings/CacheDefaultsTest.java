package io.cuckooclock.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Map;
import java.util.Properties;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.Test;

class CacheDefaultsTest {
  @Test
  void anOperatorIsShownTheirSourceAndNoKeyThatNobodyWrote() {
    var defaults = new CacheDefaults(Map.of("the spec", Map.of("max-entries", "5")));
    CacheSettings<Object, Object> cache =
        ManagerSettings.load(
                URI.create("test:defaults"), getClass().getClassLoader(), new Properties())
            .resolve("books", defaults.under(new MutableConfiguration<>()));
    var live = cache.configuration();

    assertThat(SettingsInForce.ofCache(cache, live, live.getExpiryPolicyFactory().create()))
        .containsEntry("max-entries", new InForce("5", "the spec", ""));
  }
}
