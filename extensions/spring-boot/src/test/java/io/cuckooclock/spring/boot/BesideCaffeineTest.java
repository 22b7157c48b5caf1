package io.cuckooclock.spring.boot;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.cuckooclock.CuckooClockManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration;
import org.springframework.boot.autoconfigure.cache.CacheManagerCustomizer;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.context.annotation.Bean;

/** Caffeine is still on the class path, as many libraries bring it along. */
@ExtendWith(OutputCaptureExtension.class)
class BesideCaffeineTest {
  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  CacheAutoConfiguration.class, CuckooClockAutoConfiguration.class))
          .withUserConfiguration(Tuning.class)
          .withPropertyValues("spring.cache.cache-names=books");

  @EnableCaching
  static class Tuning {
    @Bean
    Caffeine<Object, Object> builder() {
      return Caffeine.newBuilder().maximumSize(5);
    }

    @Bean
    CacheManagerCustomizer<CaffeineCacheManager> noNulls() {
      return manager -> manager.setAllowNullValues(false);
    }

    @Bean
    CacheManagerCustomizer<CacheManager> forAny() {
      return manager -> {};
    }
  }

  @Test
  void itsTypeKeepsSpringsCachesOnIt(CapturedOutput log) {
    runner
        .withPropertyValues("spring.cache.type=caffeine")
        .run(
            context -> {
              assertThat(context).hasSingleBean(CaffeineCacheManager.class);
              assertThat(context.getBean(CuckooClockManager.class).getCacheNames()).isEmpty();
              assertThat(log)
                  .contains("remove spring.cache.type=caffeine")
                  .doesNotContain("no effect");
            });
  }

  @Test
  void withoutItsTypeItsBeansAreWarnedOf(CapturedOutput log) {
    runner.run(
        context ->
            assertThat(log)
                .contains("\"builder\" has no effect", "customizer \"noNulls\"")
                .doesNotContain("forAny\""));
  }
}
