package io.cuckooclock.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import io.cuckooclock.Admission;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.InvalidationMode;
import io.cuckooclock.internal.jcache.CuckooCache;
import java.time.DayOfWeek;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.configuration.FactoryBuilder;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Which calls reach the other node, and which values it then refuses. */
class CacheInvalidatorTest {
  private static final String KEY = "tea";

  private final Network network = new Network(1);
  private final SimulatedNode near = network.join();
  private final SimulatedNode far = network.join();
  private final CuckooClockCache<Object, String> here = near.cache("prices");
  private final CuckooClockCache<Object, String> there = far.cache("prices");

  private interface Call extends Consumer<CuckooClockCache<Object, String>> {}

  @AfterEach
  void close() {
    network.close();
  }

  static Stream<Named<Call>> changes() {
    return Stream.of(
        named("put", cache -> cache.put(KEY, "new")),
        named("putAll", cache -> cache.putAll(Map.of(KEY, "new"))),
        named("remove of an absent key", cache -> cache.remove(KEY)),
        named("getAndRemove", cache -> cache.getAndRemove(KEY)),
        named("removeAll of keys", cache -> cache.removeAll(Set.of(KEY))),
        named("removeAll", Cache::removeAll),
        named("clear", Cache::clear),
        named("destroyCache", cache -> cache.getCacheManager().destroyCache(cache.getName())),
        named("getAndPut after a miss", cache -> cache.getAndPut(miss(cache, KEY), "new")),
        named("put after a filled miss", cache -> load(cache, KEY).put(KEY, "new")),
        named("replace", cache -> load(cache, KEY).replace(KEY, "new")),
        named("conditional remove", cache -> load(cache, KEY).remove(KEY, "old")),
        named("invoke that updates", cache -> set(load(cache, KEY))),
        named("put after a miss of an equal hash", cache -> put(miss(cache, "tfB"), cache)),
        named("put after containsKey hits", cache -> put(load(cache, KEY).containsKey(KEY), cache)),
        named("put after a loading get", cache -> put(cache.get(KEY, key -> null), cache)),
        named(
            "put after another thread's miss",
            cache -> put(CompletableFuture.supplyAsync(() -> cache.get(KEY)).join(), cache)));
  }

  static Stream<Named<Call>> loads() {
    return Stream.of(
        named("put after a miss", cache -> load(cache, KEY)),
        named("put after nested loads", cache -> put(load(cache, miss(cache, KEY) + "s"), cache)),
        named("put after containsKey", cache -> put(cache.containsKey(KEY), cache)),
        named("putIfAbsent", cache -> cache.putIfAbsent(KEY, "old")),
        named("invoke that creates", CacheInvalidatorTest::set),
        named("loading get", cache -> cache.get(KEY, key -> "old")),
        named(
            "putAll after getAll",
            cache -> {
              cache.getAll(Set.of(KEY, "rum"));
              cache.putAll(Map.of(KEY, "old", "rum", "old"));
            }));
  }

  @ParameterizedTest
  @MethodSource("changes")
  void aChangeIsSent(Call change) {
    assertThat(reaches(there, () -> change.accept(here))).isTrue();
  }

  @ParameterizedTest
  @MethodSource("loads")
  void aLoadIsStoredAndNotSent(Call load) {
    assertThat(reaches(there, () -> load.accept(here))).isFalse();
    assertThat(here.containsKey(KEY)).isTrue();
  }

  @Test
  void aMissIsFilledWithinAMinuteOrNotAtAll() {
    miss(here, KEY);
    network.pass(61_000);
    assertThat(reaches(there, () -> here.put(KEY, "new"))).isTrue();
  }

  @Test
  void inTheModeForWritesAPutAfterAMissIsSentToo() {
    var eager = near.<String>cache("rates", InvalidationMode.WRITES, new MutableConfiguration<>());
    Cache<Object, String> other = far.cache("rates");
    assertThat(reaches(other, () -> set(eager))).isFalse();
    assertThat(reaches(other, () -> eager.remove(KEY))).isTrue();
    assertThat(reaches(other, () -> load(eager, KEY))).isTrue();
  }

  @Test
  void whatGoesThroughAWriterIsAChange() {
    var through =
        near.cache(
            "rates",
            InvalidationMode.CHANGES,
            new MutableConfiguration<Object, String>()
                .setCacheWriterFactory(FactoryBuilder.factoryOf(Source.class))
                .setWriteThrough(true));
    assertThat(reaches(far.cache("rates"), () -> through.putIfAbsent(KEY, "new"))).isTrue();
  }

  @Test
  void aProcessorThatLoadsAndThenSetsMakesAChange() {
    var through =
        near.cache(
            "rates",
            InvalidationMode.CHANGES,
            new MutableConfiguration<Object, String>()
                .setCacheLoaderFactory(FactoryBuilder.factoryOf(Source.class))
                .setReadThrough(true));
    Runnable append =
        () ->
            through.invoke(
                KEY,
                (entry, arguments) -> {
                  entry.setValue(entry.getValue() + "er");
                  return null;
                });
    assertThat(reaches(far.cache("rates"), append)).isTrue();
  }

  @Test
  void aLoadThatRacesWithAChangeIsRefusedAndTheNextIsStored() {
    miss(here, KEY);
    changeThere(KEY);
    here.put(KEY, "old");
    assertThat(here.containsKey(KEY)).isFalse();

    assertThat(load(here, KEY).containsKey(KEY)).isTrue();
  }

  @Test
  void aPutIfAbsentMayBringAnOldValueWhereAProcessorMakesANewOne() {
    changeThere(KEY);
    here.putIfAbsent(KEY, "old");
    assertThat(here.containsKey(KEY)).isFalse();

    here.putIfAbsent(miss(here, KEY), "new");
    assertThat(here.containsKey(KEY)).isTrue();

    changeThere(KEY);
    set(here);
    assertThat(here.containsKey(KEY)).isTrue();
  }

  @Test
  void aChangeVoidsALoaderAtWork() {
    for (Object key : List.of(KEY, DayOfWeek.MONDAY)) {
      assertThat(here.get(key, same -> changeThere(key))).isEqualTo("old");
      assertThat(here.containsKey(key)).isFalse();
    }
  }

  @Test
  void steppingBackInVoidsALoaderAtWork() {
    near.disconnect();
    network.settle();
    here.get(
        KEY,
        key -> {
          changeThere(KEY);
          near.heal();
          network.pass(1000);
          return "old";
        });
    assertThat(near.protocol.isInStep()).isTrue();
    assertThat(here.containsKey(KEY)).isFalse();
  }

  @Test
  void aValueOfUnknownAgeIsRefusedForAMinuteAfterItsKeysChangeAndForTheBoundAfterAClear() {
    changeThere(KEY);
    there.clear();
    network.pass(Network.BOUND - 200);
    assertThat(stores(here, "rum")).isFalse();
    network.pass(400);
    assertThat(stores(here, "rum")).isTrue();
    network.pass(57_000);
    assertThat(stores(here, KEY)).isFalse();
    network.pass(1000);
    assertThat(stores(here, KEY)).isTrue();
  }

  @Test
  void aCacheThatIsCreatedLateRefusesWhatMayBeOlderThanAChangeOrAClear() {
    far.cache("rates").remove(KEY);
    far.cache("taxes").clear();
    network.settle();

    assertThat(stores(near.cache("rates"), KEY)).isFalse();
    Cache<Object, String> cleared = near.cache("taxes");
    assertThat(stores(cleared, KEY)).isFalse();
    assertThat(load(cleared, KEY).containsKey(KEY)).isTrue();
    assertThat(stores(near.cache("untouched"), KEY)).isTrue();
  }

  @Test
  void aCacheThatIsCreatedRightAfterAResynchronizationWaitsOutTheBoundToo() {
    near.disconnect();
    network.settle();
    near.heal();
    network.pass(1000);
    assertThat(near.protocol.isInStep()).isTrue();

    Cache<Object, String> late = near.cache("rates");
    assertThat(stores(late, KEY)).isFalse();
    network.pass(Network.BOUND);
    assertThat(stores(late, KEY)).isTrue();
  }

  @Test
  void aChangeDeletesTheFingerprintToo() {
    var wary =
        near.cache(
            "rates",
            InvalidationMode.CHANGES,
            new CuckooClockConfiguration<Object, String>().setAdmission(Admission.SECOND_SIGHTING));
    assertThat(load(wary, KEY).admissionFilter().mightContain(KEY)).isTrue();
    far.cache("rates").remove(KEY);
    network.settle();
    assertThat(wary.admissionFilter().mightContain(KEY)).isFalse();
  }

  @Test
  void anIndexedKeyIsChargedForItsIndexAndDroppedAlone() {
    load(here, DayOfWeek.MONDAY);
    load(here, DayOfWeek.FRIDAY);
    // A small box is shared as an enum is, so this entry weighs the same but for the index.
    load(here, 1);
    Map<Object, Integer> weights = new HashMap<>();
    ((CuckooCache<Object, String>) here)
        .store()
        .reader()
        .entries()
        .forEachRemaining(entry -> weights.put(entry.key, entry.weight()));
    assertThat(weights.get(DayOfWeek.FRIDAY) - weights.get(1)).isEqualTo(KeyIndex.BYTES_PER_KEY);

    changeThere(DayOfWeek.MONDAY);

    assertThat(here).extracting(Cache.Entry::getKey).containsOnly(DayOfWeek.FRIDAY, 1);
  }

  record Stock(int store, int product) {}

  @Test
  void aCompositeKeyIsDroppedWithoutThoseThatShareItsHashCode() {
    List<Stock> colliding =
        Stream.iterate(1, i -> i + 1).limit(50).map(i -> new Stock(i, -31 * i)).toList();
    colliding.forEach(key -> load(here, key));

    changeThere(colliding.get(0));
    changeThere(colliding.get(49));

    assertThat(here).extracting(Cache.Entry::getKey).hasSameElementsAs(colliding.subList(1, 49));

    // Release 0.1.0 sends the portable hash alone.
    var released = new Outbox(1, () -> {});
    released.keyChanged(Message.cacheId("prices"), colliding.get(0).hashCode());
    near.protocol.receive(released.drain(0, true).encode());
    assertThat(here).isEmpty();
  }

  @Test
  void nodesThatKeepRefusingEachOthersPutsAreWarnedOnce() {
    for (int round = 0; round < 50; round++) {
      here.put(KEY, "warm");
      network.settle();
      there.put("rum", "warm");
    }
    assertThat(network.warnings.lines).isEmpty();

    for (int key = 0; key < 200; key++) {
      there.put(key, "warm");
      network.settle();
      here.put(key, "warm");
    }

    assertThat(network.warnings.lines)
        .singleElement()
        .asString()
        .contains("\"prices\"", "keep refusing", "put on the thread that missed");
  }

  @Test
  void aKeyWithoutADigestClearsItsCacheAndNoOther() {
    Cache<Object, String> other = load(near.cache("rates"), KEY);
    assertThat(reaches(here, () -> there.remove(new BitSet()))).isTrue();
    assertThat(other.containsKey(KEY)).isTrue();
  }

  @Test
  void aFullQueueMakesTheOthersStartAfresh() {
    load(there, KEY);
    for (int key = 0; key <= Message.MAX_CHANGES; key++) {
      here.remove(key);
    }
    network.pass(500);
    assertThat(there.containsKey(KEY)).isFalse();
    assertThat(far.protocol.usage().resynchronizations()).isOne();
    assertThat(far.protocol.isInStep()).isTrue();
  }

  @Test
  void aNodeStopsServingBeforeItHasEmptiedAnyCache() {
    load(here, KEY);
    near.sweeperStalled = true;

    near.disconnect();
    network.settle();

    assertThat(here.usage().entries()).isOne();
    assertThat(here.get(KEY)).isNull();
    assertThat(here.containsKey(KEY)).isFalse();
    assertThat(here.iterator().hasNext()).isFalse();
    assertThat(here.<Boolean>invoke(KEY, (entry, arguments) -> entry.exists())).isFalse();
  }

  @Test
  void aBusyNodeAmongFiftySendsLargerBatches() {
    for (long sender = 1; sender <= 48; sender++) {
      near.protocol.receive(new Outbox(sender, () -> {}).drain(0, false).encode());
    }
    long before = near.protocol.usage().messagesSent();
    for (int key = 0; key < 90; key++) {
      here.remove(key);
      network.step();
    }
    // 50 nodes allow one in 25 ms, which is every third step.
    assertThat(near.protocol.usage().messagesSent() - before).isEqualTo(30);
  }

  @Test
  void nodesThatJoinAndLeaveDisturbNobody() {
    here.put(KEY, "old");
    network.leave(far);
    network.pass(2 * Network.FORGET_AFTER);
    SimulatedNode newcomer = network.join();
    network.pass(Network.BOUND);

    assertThat(here.containsKey(KEY)).isTrue();
    assertThat(newcomer.protocol.usage().resynchronizations()).isZero();
  }

  @Test
  void timestampsMoveForwardOnThisNodesClockAndAreNeverDropped() {
    Cache<Object, Long> ours = near.cache("default-update-timestamps-region");
    Cache<Object, Long> theirs = far.cache("default-update-timestamps-region");
    long start = near.protocol.timeline.epochMillis() * 4096;

    theirs.put("Book", 1L);
    network.settle();

    assertThat(ours.get("Book")).isBetween(start, start + 100 * 4096);
    assertThat(ours.get("Author")).isNull();

    near.disconnect();
    network.pass(1000);
    assertThat(ours.get("Author")).isGreaterThan(start + 1000 * 4096);
    near.heal();
    network.pass(5000);
    assertThat(ours.get("Author")).isBetween(start + 1000 * 4096, start + 2000 * 4096);

    ours.put("Book", Long.MAX_VALUE);
    assertThat(ours.get("Book")).isEqualTo(Long.MAX_VALUE);
  }

  /** Whether the action invalidates the key in another node's cache. */
  private boolean reaches(Cache<Object, String> other, Runnable action) {
    if (!other.containsKey(KEY)) {
      load(other, KEY);
    }
    assertThat(other.containsKey(KEY)).isTrue();
    action.run();
    network.settle();
    return !holds(other, KEY);
  }

  private String changeThere(Object key) {
    there.remove(key);
    network.settle();
    return "old";
  }

  private static boolean stores(Cache<Object, String> cache, Object key) {
    cache.put(key, "any");
    return holds(cache, key);
  }

  /** Asks on another thread, as a miss on this one would make its next put a load. */
  private static boolean holds(Cache<Object, String> cache, Object key) {
    return CompletableFuture.supplyAsync(() -> cache.containsKey(key)).join();
  }

  private static Object miss(Cache<Object, String> cache, Object key) {
    assertThat(cache.get(key)).isNull();
    return key;
  }

  private static <C extends Cache<Object, String>> C load(C cache, Object key) {
    cache.put(miss(cache, key), "old");
    return cache;
  }

  @SuppressWarnings("UnusedVariable") // The first argument is there to run first.
  private static void put(Object before, Cache<Object, String> cache) {
    cache.put(KEY, "new");
  }

  private static void set(Cache<Object, String> cache) {
    cache.invoke(
        KEY,
        (entry, arguments) -> {
          entry.setValue("new");
          return null;
        });
  }

  public static final class Source
      implements CacheLoader<Object, String>, CacheWriter<Object, String> {
    @Override
    public String load(Object key) {
      return "old";
    }

    @Override
    public Map<Object, String> loadAll(Iterable<?> keys) {
      return Map.of();
    }

    @Override
    public void write(Cache.Entry<?, ? extends String> entry) {}

    @Override
    public void writeAll(Collection<Cache.Entry<?, ? extends String>> entries) {}

    @Override
    public void delete(Object key) {}

    @Override
    public void deleteAll(Collection<?> keys) {}
  }
}
