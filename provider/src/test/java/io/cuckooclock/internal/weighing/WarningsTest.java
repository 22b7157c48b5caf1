package io.cuckooclock.internal.weighing;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.internal.objects.InACache;
import java.io.ByteArrayInputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Libraries that no rule knows, what the cache says about them, and the settings that it names. */
@SuppressWarnings({"serial", "UnusedVariable"})
class WarningsTest extends InACache {
  private static final String PREFIX = WarningsTest.class.getName();

  interface Catalogue {}

  static final class Registry implements Catalogue {
    final Map<String, Integer> codes = new HashMap<>();

    Registry() {
      IntStream.range(0, 1_000).forEach(code -> codes.put("code " + code, code));
    }
  }

  record Unit(Registry registry) {}

  static final class Quantity {
    double amount;
    Unit unit;

    Quantity(Registry registry) {
      unit = new Unit(registry);
    }
  }

  private final Registry registry = new Registry();

  private static void fill(
      CuckooClockCache<Object, Object> cache, int entries, Supplier<Object> maker) {
    IntStream.range(0, entries).forEach(key -> cache.put(key, maker.get()));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLargeObjectBehindEachValueIsNamedOnceAndTheSettingFillsTheBudget(boolean byValue) {
    String storing = "cache.values.store-by-value=" + byValue;
    var plain = cache(storing);
    fill(plain, 300, () -> new Quantity(registry));

    assertThat(plain.usage().entries()).isLessThan(20);
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains(
            "cache \"values\"",
            "at " + PREFIX + "$Quantity.unit.registry:",
            "add " + PREFIX + "$Registry to cuckooclock.shared-types");

    var advised = cache(storing, "shared-types=" + PREFIX + "$Registry");
    fill(advised, 20_000, () -> new Quantity(registry));

    assertThat(advised.usage().entries()).isGreaterThan(7_000);
    assertThat(advised.usage().bytes()).isGreaterThan(MEGABYTE * 95 / 100);
    assertThat(warnings).hasSize(1);
  }

  static final class Memo implements Serializable {
    byte[] own = new byte[5_000];
    transient Registry registry;
  }

  @Test
  void largeValuesThatShareNothingChargedAreNoCauseForAWarning() {
    Memo memo = new Memo();
    fill(cache(), 50, () -> new Quantity(new Registry()));
    fill(cache(), 50, () -> memo);
    fill(
        cache(),
        50,
        () -> {
          Memo each = new Memo();
          each.registry = registry;
          return each;
        });
    var oneKey = cache();
    IntStream.range(0, 50).forEach(round -> oneKey.put(1, new Quantity(registry)));

    assertThat(warnings).isEmpty();
  }

  record Limiter(String name, AtomicLong permits) {}

  @Test
  void aCopiedAtomicIsNamedOnceAndEitherSettingSharesIt() {
    fill(cache(), 300, () -> List.of(new Limiter("a", new AtomicLong())));

    assertThat(warnings)
        .singleElement()
        .asString()
        .contains(
            "AtomicLong at ",
            "[0].permits",
            "store-by-value = false",
            "cuckooclock.immutable-types");

    for (String setting :
        List.of(
            "cache.values.store-by-value=false", "immutable-types=" + AtomicLong.class.getName())) {
      var advised = cache(setting);
      advised.put(1, new Limiter("a", new AtomicLong()));
      ((Limiter) advised.get(1)).permits().incrementAndGet();

      assertThat(((Limiter) advised.get(1)).permits()).hasValue(1);
    }
    assertThat(warnings).hasSize(1);
  }

  @Test
  void soIsALockInAValueOfANewClass() {
    var cache = cache();
    fill(cache, 100, () -> new int[1]);

    cache.put(1, Optional.of(new ReentrantLock()));

    assertThat(warnings).singleElement().asString().contains("ReentrantLock", "store-by-value");
  }

  @Test
  void theSettingsTakePatternsAndSubtypesAndHoldForOneManager() {
    for (String name :
        List.of(PREFIX + ".Catalogue", "*$Cat*", "a.B, io.*.WarningsTest$Registry")) {
      var shared = cache("shared-types=" + name);
      var immutable = cache("immutable-types=" + name);

      assertThat(charge(shared, 1, registry)).isZero();
      assertThat(charge(immutable, 1, registry)).isGreaterThan(50_000);
      assertThat(shared.get(1)).isSameAs(immutable.get(1)).isSameAs(registry);
    }
    assertThat(hit(registry)).isNotSameAs(registry);
  }

  @Test
  void aDocumentThatHidesItsNodesIsNamed() throws Exception {
    var parser = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
    // Settings of its own give the manager a weigher that has met no class yet.
    var cache = cache("cache.values.store-by-value=false", "shared-types=a.B");

    cache.put(
        1, parser.parse(new ByteArrayInputStream("<a><b/></a>".getBytes(StandardCharsets.UTF_8))));

    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("Cannot see inside", "Document", "Weigher");
  }

  static final class Almanac extends Clock {
    final byte[] holidays = new byte[1_000];

    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return this;
    }

    @Override
    public Instant instant() {
      return Instant.EPOCH;
    }
  }

  @Test
  void whatIsUsuallySharedIsChargedUnlessAnotherEntryHasIt() {
    var cache = cache();
    Clock common = new Almanac();
    fill(cache, 10, () -> common);
    Clock own = new Almanac();

    assertThat(charge(cache, -1, common)).isZero();
    assertThat(charge(cache, -2, own)).isEqualTo(charge(cache, -2, own)).isGreaterThan(1_000);
  }

  @Test
  void aMapsKeyIsChargedUntilManyEntriesHaveIt() {
    var cache = cache();
    String name = "n".repeat(1_000);
    IntStream.range(0, 50).forEach(round -> cache.put(-1, Map.of(name, 1)));
    assertThat(charge(cache, -1, Map.of(name, 1))).isGreaterThan(1_000);

    fill(cache, 50, () -> Map.of(name, 1));

    assertThat(charge(cache, -1, Map.of(name, 1))).isLessThan(100);
  }
}
