package io.cuckooclock.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.corpus.Sample.Outcome;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each value of the corpus, in a cache with default settings. */
class CorpusTest {
  private static final Logger LOG = Logger.getLogger("io.cuckooclock");
  private static final int EARLIER_ENTRIES = 24;
  private static final List<Sample<?>> CORPUS =
      Stream.of(
              JdkValues.all(),
              CollectionValues.all(),
              DocumentValues.all(),
              LanguageValues.all(),
              DomainValues.all(),
              SpringValues.all(),
              HibernateValues.all())
          .flatMap(List::stream)
          .toList();

  private final CacheManager manager = new CuckooClockCachingProvider().getCacheManager();
  private final Cache<Object, Object> cache =
      manager.createCache("values", new MutableConfiguration<>());
  private final List<String> warnings = new ArrayList<>();

  static Stream<Sample<?>> cacheable() {
    return CORPUS.stream().filter(sample -> !isException(sample));
  }

  static Stream<Sample<?>> exceptions() {
    return CORPUS.stream().filter(CorpusTest::isException);
  }

  private static boolean isException(Sample<?> sample) {
    return sample.outcome() == Outcome.WARNS || sample.outcome() == Outcome.FAILS;
  }

  @BeforeEach
  void listen() {
    LOG.setFilter(
        line -> {
          if (line.getLevel().equals(Level.WARNING)) {
            warnings.add(line.getMessage());
          }
          return false;
        });
  }

  @AfterEach
  void close() {
    manager.close();
    LOG.setFilter(null);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cacheable")
  <T> void aHitBehavesLikeWhatWasPutAndCostsWhatItHolds(Sample<T> sample) {
    requireFaithfulHits(sample, 1_000);
    for (int i = 1; i <= EARLIER_ENTRIES; i++) {
      cache.put(i, sample.maker().apply(1_000 + i));
    }
    requireFaithfulHits(sample, 2_000);
    requireTrueCharge(sample.maker().apply(3_000));

    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("exceptions")
  <T> void theRestSayWhatToDoAndThatWorks(Sample<T> sample) throws IOException {
    T original = sample.maker().apply(1);
    String advice = "set store-by-value = false";
    if (sample.outcome() == Outcome.FAILS) {
      assertThatThrownBy(() -> cache.put(1, original))
          .isInstanceOf(CacheException.class)
          .hasMessageContaining(advice);
    } else {
      cache.put(1, original);
      cache.put(2, original);
      assertThat(warnings).filteredOn(warning -> warning.contains(advice)).hasSize(1);
    }
    Cache<Object, Object> advised =
        manager.createCache("advised", new MutableConfiguration<>().setStoreByValue(false));

    advised.put(1, original);

    assertThat(advised.get(1)).isSameAs(original);
    assertThat(Files.readString(Path.of("../../docs/memory.md"))).contains(sample.name());
  }

  @Test
  void theCorpusIsWide() {
    assertThat(cacheable().map(Sample::name)).doesNotHaveDuplicates().hasSizeGreaterThan(250);
  }

  private <T> void requireFaithfulHits(Sample<T> sample, int number) {
    T original = sample.maker().apply(number);
    T twin = sample.maker().apply(number);
    String expected = sample.observe(twin);
    cache.put(0, original);

    T hit = hit();

    assertThat(sample.observe(hit)).isEqualTo(expected);
    if (sample.outcome() != Outcome.STAND_IN) {
      assertThat(hit.getClass()).isEqualTo(original.getClass());
    }
    if (Objects.equals(original, twin)) {
      assertThat(hit.equals(original) && original.equals(hit)).as("equal").isTrue();
      assertThat(hit.hashCode()).isEqualTo(original.hashCode());
    }
    if (sample.outcome() == Outcome.KEPT) {
      assertThat(hit).isSameAs(original);
      assertThat(bytesAllocatedByHits()).as("allocated").isZero();
    }
    if (sample.change() != null) {
      for (T changed : List.of(original, hit)) {
        sample.change().accept(changed);
        assertThat(sample.observe(changed)).as("the change itself").isNotEqualTo(expected);
        assertThat(sample.observe(this.<T>hit())).as("the next hit").isEqualTo(expected);
      }
    }
  }

  /** The entry exists already and holds a cached box, so the difference is the value's alone. */
  private void requireTrueCharge(Object value) {
    cache.put(0, 0);
    long before = charged();

    long retained = Retained.by(cache, () -> cache.put(0, value));

    assertThat(charged() - before)
        .as("the charge for %d bytes", retained)
        .isBetween(retained * 9 / 10, retained * 5 / 4 + 1024);
  }

  /** The least of some rounds, as the JVM itself allocates now and then. */
  private long bytesAllocatedByHits() {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 5; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      cache.get(0);
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    return least;
  }

  private long charged() {
    return ((CuckooClockCache<?, ?>) cache).usage().bytes();
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private <T> T hit() {
    return (T) cache.get(0);
  }
}
