package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Lifetimes.afterCreation;
import static io.cuckooclock.guarantees.Lifetimes.millis;
import static io.cuckooclock.guarantees.Lifetimes.seconds;
import static io.cuckooclock.guarantees.Threads.eventually;
import static javax.cache.expiry.Duration.ETERNAL;
import static javax.cache.expiry.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.guarantees.Recorder.Event;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import javax.cache.event.EventType;
import javax.cache.integration.CompletionListenerFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No read returns an expired value, whatever the duration, the clock or the policy does. */
class TimeTest extends Fixture {
  private static final String KEY = "key";
  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final Duration CENTURY = Duration.ofDays(36_525);

  @Test
  void everyWayToCreateAnEntryGivesItItsLifetime() throws Exception {
    var store = new Store<String, String>();
    List.of("get", "getAll", "invoke", "loadAll").forEach(key -> store.rows.put(key, "value"));
    var cache = create(store.readThrough(afterCreation(seconds(1)).applyTo(configuration())));
    Write.creating().forEach(write -> write.apply(cache, write.name()));
    cache.get("get");
    cache.getAll(Set.of("getAll"));
    cache.invoke("invoke", (entry, arguments) -> entry.getValue());
    cache.get("function", key -> "value");
    var loaded = new CompletionListenerFuture();
    cache.loadAll(Set.of("loadAll"), false, loaded);
    loaded.get();

    advance(SECOND.minusNanos(1));
    assertThat(contents(cache)).hasSize(Write.creating().size() + 5);
    advance(Duration.ofNanos(1));
    assertThat(contents(cache)).isEmpty();
  }

  @Test
  void aProcessorLoadsOncePerLifetime() {
    var store = new Store<String, String>();
    store.rows.put(KEY, "value");
    var cache = create(store.readThrough(afterCreation(seconds(1)).applyTo(configuration())));

    for (int lifetime = 1; lifetime <= 2; lifetime++) {
      cache.invoke(KEY, (entry, arguments) -> entry.getValue());
      cache.invoke(KEY, (entry, arguments) -> entry.getValue());
      assertThat(store.calls).hasSize(lifetime);
      advance(SECOND);
    }
  }

  @Test
  void aLifetimeStartsWhenASlowLoadEnds() {
    var cache = cache(afterCreation(seconds(1)));

    cache.get(
        KEY,
        key -> {
          advance(Duration.ofMinutes(1));
          return "value";
        });

    assertExpiresIn(cache, SECOND);
  }

  @Test
  void zeroOnCreationStoresNothingButStillWritesThrough() {
    var store = new Store<String, String>();
    var cache = create(store.writeThrough(afterCreation(ZERO).applyTo(configuration())));
    var listener = Recorder.listeningTo(cache, true);

    Write.creating().forEach(write -> write.apply(cache, write.name()));

    assertThat(store.rows).hasSameSizeAs(Write.creating());
    assertThat(cache.usage().entries()).isZero();
    assertThat(listener.events).isEmpty();
    assertThat(statistics(cache).getCachePuts()).isZero();
  }

  @Test
  void zeroOnAccessServesOneRead() {
    var cache = cache(Lifetimes.of(ETERNAL, ZERO, null));
    cache.put(KEY, "value");

    assertThat(cache.get(KEY)).isEqualTo("value");

    assertThat(cache.get(KEY)).isNull();
  }

  @Test
  void zeroOnUpdateIsAnUpdateAndThenAnExpiry() {
    var cache = cache(Lifetimes.of(ETERNAL, null, ZERO));
    cache.put(KEY, "old");
    var listener = Recorder.listeningTo(cache, true);

    cache.put(KEY, "new");

    assertThat(cache.get(KEY)).isNull();
    assertThat(statistics(cache).getCachePuts()).isEqualTo(2);
    cache.cleanUp();
    eventually(
        () ->
            assertThat(listener.events)
                .containsExactly(Event.updated(KEY, "old", "new"), Event.expired(KEY, "new")));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 999, 1_000_000, 67_108_864, 3_600_000_000_000L, 1L << 61})
  void aLifetimeIsExactToTheNanosecond(long nanos) {
    var cache = cache(afterCreation(seconds(1)));

    cache.put(KEY, "value", Duration.ofNanos(nanos));

    assertExpiresIn(cache, Duration.ofNanos(nanos));
  }

  @ParameterizedTest
  @EnumSource(names = {"MILLISECONDS", "SECONDS", "DAYS"})
  void aHugeDurationSaturates(TimeUnit unit) {
    var huge = new javax.cache.expiry.Duration(unit, Long.MAX_VALUE);
    var cache = cache(Lifetimes.of(huge, huge, huge));
    advance(SECOND);
    cache.put("created", "value");
    cache.put("updated", "old");
    cache.put("updated", "new");
    cache.put("given", "value", Duration.ofSeconds(Long.MAX_VALUE));
    cache.put("read", "value");
    cache.get("read");

    advance(CENTURY);
    cache.cleanUp();

    assertThat(contents(cache)).hasSize(4);
  }

  @Test
  void aDeadlineMovesToAndFromEternity() {
    var cache = cache(Lifetimes.of(seconds(1), ETERNAL, seconds(1)));
    cache.put(KEY, "old");
    cache.get(KEY);
    advance(CENTURY);
    cache.cleanUp();

    assertThat(cache.replace(KEY, "new")).isTrue();

    assertExpiresIn(cache, SECOND);
  }

  @Test
  void aReadMayShortenALifetime() {
    var cache = cache(Lifetimes.of(seconds(3600), millis(10), null));
    cache.put(KEY, "value");

    cache.get(KEY);

    assertExpiresIn(cache, Duration.ofMillis(10));
  }

  @Test
  void nullKeepsTheDeadline() {
    var cache = cache(afterCreation(seconds(2)));
    cache.put(KEY, "old");
    advance(SECOND);

    cache.get(KEY);
    cache.put(KEY, "new");

    assertExpiresIn(cache, SECOND);
  }

  @Test
  void nullOnCreationMeansEternal() {
    var cache = cache(afterCreation(null));
    cache.put(KEY, "value");

    advance(CENTURY);

    assertThat(cache.get(KEY)).isEqualTo("value");
  }

  @ParameterizedTest
  @EnumSource(names = {"UNCHECKED", "CHECKED"})
  void aPolicyThatThrowsMeansEternalOnCreationAndOtherwiseUnchanged(Failure failure) {
    var cache = cache(Lifetimes.of(ZERO, ZERO, ZERO).whenAsked(failure));
    cache.put("created", "value");
    cache.put(KEY, "old", SECOND);

    assertThat(cache.get(KEY)).isEqualTo("old");
    cache.put(KEY, "new");

    advance(SECOND.minusNanos(1));
    assertThat(cache.containsKey(KEY)).isTrue();
    advance(CENTURY);
    assertThat(contents(cache)).containsOnlyKeys("created");
  }

  @ParameterizedTest
  @ValueSource(longs = {Long.MAX_VALUE, Long.MAX_VALUE - 500_000_000, Long.MIN_VALUE, -500_000_000})
  void theClockMayStartAnywhereAndWrap(long origin) {
    clock.set(origin);
    var cache = cache(afterCreation(seconds(1)));

    cache.put(KEY, "value");

    assertExpiresIn(cache, SECOND);
  }

  @Test
  void aJumpForwardExpiresWhatItPassesAndNothingElse() {
    var cache = cache(afterCreation(seconds(1)));
    var listener = Recorder.listeningTo(cache, true);
    range(0, 63).forEach(bit -> cache.put("2^" + bit, "value", Duration.ofNanos(1L << bit)));

    advance(CENTURY);
    cache.cleanUp();

    assertThat(contents(cache)).containsOnlyKeys("2^62");
    eventually(() -> assertThat(listener.count(EventType.EXPIRED)).isEqualTo(62));
  }

  @Test
  void aJumpBackRevivesNothingAndExpiryGoesOn() {
    var cache = cache(afterCreation(seconds(1)));
    cache.put(KEY, "value");
    advance(SECOND);
    assertThat(cache.get(KEY)).isNull();

    advance(Duration.ofHours(-1));
    assertThat(cache.get(KEY)).isNull();
    cache.put("later", "value");
    assertThat(cache.get("later")).isEqualTo("value");

    advance(Duration.ofHours(2));
    cache.cleanUp();
    assertThat(cache.usage().entries()).isZero();
  }

  @Test
  void aLifetimeNeedsACacheThatExpiresAndCannotBeNegative() {
    CuckooClockCache<String, String> eternal = create(configuration());
    var expiring = cache(afterCreation(seconds(1)));

    assertThatIllegalStateException().isThrownBy(() -> eternal.put(KEY, "value", SECOND));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> expiring.put(KEY, "value", SECOND.negated()));

    assertThat(eternal.containsKey(KEY) || expiring.containsKey(KEY)).isFalse();
  }

  @Test
  void askingForAMissingCacheLeavesTheOthersAlone() {
    var cache = cache(afterCreation(seconds(1)));
    cache.put(KEY, "value");

    assertThat(manager.<String, String>getCache("missing")).isNull();

    assertThat(manager.<String, String>getCache(cache.getName())).isSameAs(cache);
    assertExpiresIn(cache, SECOND);
  }

  private CuckooClockCache<String, String> cache(Lifetimes policy) {
    return create(policy.applyTo(configuration()));
  }

  /** The entry is both freed and unreadable at its deadline, and neither before. */
  private void assertExpiresIn(CuckooClockCache<String, String> cache, Duration remaining) {
    advance(remaining.minusNanos(1));
    cache.cleanUp();
    assertThat(cache.containsKey(KEY)).as("present just before the deadline").isTrue();
    advance(Duration.ofNanos(1));
    cache.cleanUp();
    assertThat(cache.usage().entries()).as("entries at the deadline").isZero();
    assertThat(cache.containsKey(KEY)).isFalse();
  }
}
