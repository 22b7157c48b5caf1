package io.cuckooclock.spring.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Policy;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our reading of a spec, against Caffeine's own. */
class CaffeineSpecTest {
  private static Policy<Object, Object> caffeine(String spec) {
    return Caffeine.from(spec).build(key -> key).policy();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "maximumSize=500,expireAfterAccess=600s",
        " expireAfterWrite = 10M ,, recordStats , ",
        "expireAfterWrite=2d,expireAfterAccess=+3H,refreshAfterWrite=1m",
        "expireAfterWrite=PT0.25S,\nexpireAfterAccess=p1dt2h",
        "expireAfterWrite=0s",
        "maximumSize=+7"
      })
  void whatCaffeineTakesMeansTheSame(String text) {
    Policy<Object, Object> policy = caffeine(text);
    Map<String, String> expected = new HashMap<>();
    policy
        .expireAfterWrite()
        .ifPresent(e -> expected.put("expire-after-write", e.getExpiresAfter().toMillis() + "ms"));
    policy
        .expireAfterAccess()
        .ifPresent(e -> expected.put("expire-after-access", e.getExpiresAfter().toMillis() + "ms"));
    policy
        .refreshAfterWrite()
        .ifPresent(
            r -> expected.put("refresh-after-write", r.getRefreshesAfter().toMillis() + "ms"));
    policy.eviction().ifPresent(e -> expected.put("max-entries", Long.toString(e.getMaximum())));
    if (policy.isRecordingStats()) {
      expected.put("statistics", "true");
    }

    var spec = new CaffeineSpec(text, false);

    assertThat(spec.settings()).isEqualTo(expected);
    assertThat(spec.refused()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "expireAfterWrite",
        "expireAfterWrite=",
        "expireAfterWrite=10",
        "expireAfterWrite=500ms",
        "expireAfterWrite=1.5h",
        "expireAfterWrite=1 m",
        "expireAfterWrite=-1s",
        "expireAfterWrite=-PT1S",
        "expireAfterWrite=1s=2s",
        "expireafterwrite=1s",
        "refreshAfterWrite=0s",
        "maximumSize=-5",
        "maximumSize=1k",
        "maximumSize=99999999999999999999",
        "maximumSize=${size}",
        "recordStats=true",
        "expireAfterAccess=2s",
        "="
      })
  void whatCaffeineRefusesIsLeftOutAndTheRestIsTaken(String option) {
    String text = "expireAfterAccess=1s," + option;
    assertThatRuntimeException().isThrownBy(() -> caffeine(text));

    var spec = new CaffeineSpec(text, false);

    assertThat(spec.settings()).isEqualTo(Map.of("expire-after-access", "1000ms"));
    assertThat(spec.refused()).singleElement().asString().contains(option);
  }

  @Test
  void extremesBecomeSettingsThatWeHave() {
    assertThat(new CaffeineSpec("maximumSize=0,expireAfterWrite=1h", false).settings())
        .isEqualTo(Map.of("expire-after-write", "0ms"));
    assertThat(new CaffeineSpec("expireAfterWrite=999999999d,maximumSize=1_000", false).settings())
        .isEqualTo(Map.of("expire-after-write", "never", "max-entries", "1000"));
  }
}
