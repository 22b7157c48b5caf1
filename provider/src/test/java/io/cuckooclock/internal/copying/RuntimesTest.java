package io.cuckooclock.internal.copying;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.guarantees.Jvm;
import java.time.Duration;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.Caching;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.Test;

/** JVMs that have been locked down or cut down. */
class RuntimesTest {
  private static final String MODULES = "--limit-modules=java.logging,java.management,";

  static final class Application {
    int[] notSerializable = {1};

    public static void main(String[] args) {
      Cache<Integer, Object> cache =
          Caching.getCachingProvider()
              .getCacheManager()
              .createCache("a", new MutableConfiguration<>());
      for (int i = 0; i < 3; i++) {
        cache.put(i, new IllegalStateException("kept"));
        System.out.println(cache.get(i));
        try {
          cache.put(i, new Application());
        } catch (CacheException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }

  private static String run(String flag) throws Exception {
    return Jvm.run(Jvm.THIS_JDK, Application.class, Duration.ofMinutes(2), flag);
  }

  @Test
  void aSerialFilterDoesNotApplyToOurOwnStream() throws Exception {
    assertThat(run("-Djdk.serialFilter=com.example.**;!*"))
        .contains("IllegalStateException: kept")
        .doesNotContain("WARNING", "Cannot copy");
  }

  @Test
  void aMissingManagementModuleIsNamedOnce() throws Exception {
    assertThat(run(MODULES + "jdk.unsupported"))
        .containsOnlyOnce("WARNING")
        .contains("lacks the module jdk.management");
  }

  @Test
  void soIsAMissingUnsupportedModuleAndErrorsBlameIt() throws Exception {
    assertThat(run(MODULES + "jdk.management"))
        .containsOnlyOnce("WARNING")
        .contains("not Serializable, and this runtime lacks the module jdk.unsupported")
        .doesNotContain("closed to CuckooClock");
  }
}
