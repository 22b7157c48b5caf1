package io.cuckooclock.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.hibernate.UnitKey;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Currency;
import java.util.Date;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class KeyDigestsTest {
  private final KeyDigests digests = new KeyDigests();

  private record Pair(Object first, Object second) {}

  /** A type whose rule for copying has changed since the digests were released. */
  private static final class NamedClock extends Clock {
    final String name = "name";

    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Instant instant() {
      return Instant.MAX;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof NamedClock that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
      return Objects.hash(name);
    }
  }

  private record Caseless(String name) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Caseless that && name.equalsIgnoreCase(that.name);
    }

    @Override
    public int hashCode() {
      return name.length();
    }
  }

  private static class Slot {
    final DayOfWeek day;
    final int hour;

    Slot(DayOfWeek day, int hour) {
      this.day = day;
      this.hour = hour;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Slot that && day == that.day && hour == that.hour;
    }

    @Override
    public int hashCode() {
      return Objects.hash(day, hour);
    }
  }

  private static final class NotedSlot extends Slot {
    @SuppressWarnings("UnusedVariable") // The point is that equals ignores it.
    private final String note = "ignored";

    NotedSlot() {
      super(DayOfWeek.MONDAY, 9);
    }
  }

  /** Hashes as Lombok's {@code @Value} would. */
  private record Search(Object term, Long page, boolean exact, int size) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Search that
          && Objects.equals(term, that.term)
          && Objects.equals(page, that.page)
          && exact == that.exact
          && size == that.size;
    }

    @Override
    public int hashCode() {
      int result = 59 + (exact ? 79 : 97);
      result = result * 59 + size;
      result = result * 59 + (page == null ? 43 : page.hashCode());
      return result * 59 + (term == null ? 43 : term.hashCode());
    }
  }

  @Test
  void aKeyIsFoundAlikeWhicheverPersistenceUnitHoldsIt() {
    for (Object key : List.of(7L, List.of("a", 2))) {
      Object wrapped = UnitKey.of(1, key);

      assertThat(wrapped).isNotEqualTo(key).hasSameHashCodeAs(key);
      assertThat(digests.of(wrapped)).isEqualTo(digests.of(key));
      assertThat(KeyDigests.isComposite(wrapped)).isEqualTo(KeyDigests.isComposite(key));
    }
  }

  @Test
  void theRulesForCopyingDoNotChangeADigest() {
    assertThat(digests.of(new NamedClock())).isEqualTo(KeyDigests.NONE);
  }

  @Test
  void mostKeysTravelAsTheirHashCode() {
    assertThat(
            List.of(
                "tea",
                -7,
                1L << 40,
                2.5,
                'c',
                true,
                new UUID(1, 2),
                new BigDecimal("1.50"),
                LocalDate.of(2026, 1, 2),
                Duration.ofSeconds(3),
                Optional.of("tea"),
                List.of("tea", 3L),
                Set.of("tea", "rum"),
                new Pair("tea", null),
                new Search("tea", 2L, true, 20),
                new Search(null, null, false, 0),
                new Pair(0, new Pair(1L, 2))))
        .allSatisfy(key -> assertThat((int) digests.of(key)).isEqualTo(key.hashCode()));
  }

  /** Nodes of different releases must agree on these. */
  @Test
  void theOthersHaveFixedHashes() {
    int monday = "MONDAY".hashCode();
    assertThat((int) digests.of(DayOfWeek.MONDAY)).isEqualTo(monday);
    assertThat((int) digests.of(new Pair(DayOfWeek.MONDAY, 9))).isEqualTo(31 * monday + 9);
    assertThat((int) digests.of(new Slot(DayOfWeek.MONDAY, 9)))
        .isEqualTo(31 * 31 + 31 * monday + 9);
    assertThat((int) digests.of(Map.of(DayOfWeek.MONDAY, 9))).isEqualTo(31 * 31 + 31 * monday + 9);
    assertThat((int) digests.of(new Search(DayOfWeek.MONDAY, 2L, true, 20)))
        .isEqualTo(new Search("MONDAY", 2L, true, 20).hashCode());
    assertThat((int) digests.of(Date.class)).isEqualTo("java.util.Date".hashCode());
    assertThat((int) digests.of(Currency.getInstance("EUR"))).isEqualTo("EUR".hashCode());
    assertThat((int) digests.of(new Object[] {new byte[] {1, 2}})).isEqualTo(31 + 31 * 32 + 2);
  }

  @Test
  void equalCollectionsOfAnyClassAndOrderAgree() {
    assertThat(digests.of(new ArrayList<>(List.of(1, 2)))).isEqualTo(digests.of(List.of(1, 2)));
    assertThat(digests.of(new LinkedHashSet<>(List.of("a", "b"))))
        .isEqualTo(digests.of(new LinkedHashSet<>(List.of("b", "a"))));
    assertThat(digests.of(new TreeMap<>(Map.of("a", 1, "b", 2))))
        .isEqualTo(digests.of(Map.of("b", 2, "a", 1)));
  }

  @Test
  void keysWithOneHashCodeStillDiffer() {
    assertThat(digests.of("Aa")).isNotEqualTo(digests.of("BB"));
    assertThat(digests.of(1L)).isNotEqualTo(digests.of(1L << 32));
    assertThat(digests.of(new Pair(1, 31))).isNotEqualTo(digests.of(new Pair(2, 0)));
    assertThat(digests.of(Set.of(1, 4))).isNotEqualTo(digests.of(Set.of(2, 3)));
  }

  @Test
  void aKeyWhoseEqualityCannotBeSeenHasNoDigest() {
    List<Object> cycle = new ArrayList<>();
    cycle.add(cycle);
    for (Object key :
        new Object[] {
          new Object(),
          new BitSet(),
          new Caseless("tea"),
          new NotedSlot(),
          new Pair("tea", new Caseless("tea")),
          cycle
        }) {
      assertThat(digests.of(key)).as(key.getClass().getName()).isEqualTo(KeyDigests.NONE);
    }
  }
}
