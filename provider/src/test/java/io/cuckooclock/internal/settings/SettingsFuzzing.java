package io.cuckooclock.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import java.util.stream.Stream;
import javax.cache.CacheException;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever a file holds, only a {@code CacheException} with a one-line message comes out. With
 * {@code JAZZER_FUZZ=1} in the environment this fuzzes; otherwise it runs the seeds. Jazzer
 * instruments its whole JVM, so this class has a name that keeps it out of the other tests' run.
 */
class SettingsFuzzing {
  private static final String EVERY_KEY =
      """
      # A comment
      export cuckooclock.budget = "1.5 MB" # another
      cuckooclock.eviction: clock
      cuckooclock.caches = [a, 'b c', \\
          \\u00fc]
      cuckooclock.create-on-demand true
      cuckooclock.shared-types = a.B$C, d.*
      cuckooclock.invalidation.uri = redis://:password@cache?timeout=1s
      cuckooclock.invalidation.channel = shop
      cuckooclock.invalidation.max-staleness = PT2S
      cuckooclock.invalidation.forget-after = 1m 30s
      cuckooclock.cache.*.statistics = true
      cuckooclock.cache.*.management = off
      cuckooclock.cache.a.budget = 1%
      cuckooclock.cache.a.eviction = lru
      cuckooclock.cache.a*.admission = second-sighting
      cuckooclock.cache.*b*.max-entries = 1,000
      cuckooclock.cache.*c.expire-after-write = 10m
      cuckooclock.cache.c.expire-after-access = never
      cuckooclock.cache.c.pinned = true
      cuckooclock.cache.c.store-by-value = false
      cuckooclock.cache.c.value-type = byte[]
      cuckooclock.cache.c.invalidation = none
      """;

  /** Keeps the fuzzer from loading the classes whose names it invents. */
  private static final ClassLoader NO_CLASSES =
      new ClassLoader(null) {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
          throw new ClassNotFoundException(name);
        }
      };

  static Stream<byte[]> seeds() {
    return Stream.concat(
        Stream.of(
            EVERY_KEY.getBytes(UTF_8),
            EVERY_KEY.getBytes(UTF_16),
            EhcacheFileTest.SAMPLE.getBytes(UTF_8)),
        (EVERY_KEY + "cuckooclock.cache.a.weigher = a.B")
            .lines()
            .map(line -> line.getBytes(UTF_8)));
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "10m")
  void onlyACacheExceptionComesOut(byte @NotNull [] file) {
    try {
      ManagerSettings settings = Samples.parse(file, NO_CLASSES);
      assertOneLine(settings.summary());
      Samples.unused(settings, "a").forEach(SettingsFuzzing::assertOneLine);
      Stream.concat(Stream.of("a", "abc", "*"), settings.declaredCaches().stream())
          .forEach(name -> Samples.bare(settings, name));
    } catch (CacheException e) {
      assertOneLine(e.getMessage());
    }
  }

  private static void assertOneLine(String message) {
    assertThat(message.chars().noneMatch(Character::isISOControl)).as("one line").isTrue();
    assertThat(message.length()).isLessThan(5000);
  }
}
