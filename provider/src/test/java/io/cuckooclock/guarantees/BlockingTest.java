package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.guarantees.Callbacks.Kind;
import io.cuckooclock.guarantees.Threads.Gate;
import io.cuckooclock.guarantees.Threads.Task;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** User code that blocks holds up its own key's writers, and nobody else. */
class BlockingTest extends Fixture {
  private static final String BLOCKED = "Aa";
  private static final String SAME_HASH = "BB";

  private final Callbacks callbacks = new Callbacks();
  private final CuckooClockCache<String, String> cache = create(callbacks.wire(configuration()));
  private final Gate gate = new Gate();

  @ParameterizedTest
  @EnumSource
  void noOtherKeyWaitsEvenWithTheSameHashCode(Kind kind) {
    Task<Void> blocked = block(kind, () -> callbacks.createThrough(kind, cache, BLOCKED, "value"));

    for (Write write : Write.changing()) {
      cache.put(SAME_HASH, Write.OLD);
      write.apply(cache, SAME_HASH);
      assertThat(cache.get(SAME_HASH)).isEqualTo(write.removes() ? null : Write.NEW);
    }
    range(0, 1000).forEach(key -> callbacks.createThrough(kind, cache, "key" + key, "value"));

    finish(blocked);
    assertThat(contents(cache)).hasSize(1001).containsEntry(BLOCKED, "value");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LOADER")
  void noReadWaitsNotEvenOfTheSameKey(Kind kind) {
    cache.put(BLOCKED, Write.OLD);
    Task<Void> blocked =
        block(kind, () -> callbacks.createThrough(kind, cache, BLOCKED, Write.NEW));
    String visible = kind == Kind.LISTENER || kind == Kind.FILTER ? Write.NEW : Write.OLD;

    assertThat(cache.get(BLOCKED)).isEqualTo(visible);
    assertThat(cache.containsKey(BLOCKED)).isTrue();
    assertThat(cache.getAll(Set.of(BLOCKED))).containsOnly(entry(BLOCKED, visible));
    assertThat(contents(cache)).containsOnly(entry(BLOCKED, visible));

    finish(blocked);
  }

  @Test
  void aKeyThatIsBeingLoadedIsInvisible() {
    Task<Void> blocked =
        block(Kind.LOADER, () -> callbacks.createThrough(Kind.LOADER, cache, BLOCKED, "value"));

    assertThat(cache.containsKey(BLOCKED)).isFalse();
    assertThat(contents(cache)).isEmpty();
    assertThat(cache.usage().entries()).isZero();

    finish(blocked);
  }

  /** Before Java 24, a virtual thread that parks with a monitor pins its carrier. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "COPIER")
  void neitherUserCodeNorItsWaitersHoldALock(Kind kind) {
    Task<Void> blocked = block(kind, () -> callbacks.createThrough(kind, cache, BLOCKED, "value"));
    List<Task<Void>> parked = new ArrayList<>(List.of(blocked.awaitParked()));
    if (kind != Kind.WEIGHER) {
      parked.add(start(() -> cache.remove(BLOCKED)).awaitParked());
    }

    long[] ids = parked.stream().mapToLong(task -> task.thread().getId()).toArray();
    assertThat(ManagementFactory.getThreadMXBean().getThreadInfo(ids, true, false))
        .allSatisfy(thread -> assertThat(thread.getLockedMonitors()).isEmpty());

    finish(blocked);
    parked.forEach(Task::join);
  }

  @Test
  void aBulkCallHoldsOnlyItsOwnKeys() {
    Task<Void> blocked = block(Kind.WRITER, () -> cache.putAll(Map.of(BLOCKED, "1", "other", "2")));

    cache.putAll(Map.of(SAME_HASH, "3", "yet another", "4"));

    assertThat(contents(cache)).containsOnlyKeys(SAME_HASH, "yet another");
    finish(blocked);
  }

  @Test
  void evictionPassesAClaimedKey() {
    cache.put(BLOCKED, Write.OLD);
    Task<Void> blocked = block(Kind.WRITER, () -> cache.put(BLOCKED, Write.NEW));

    range(0, 500).forEach(key -> cache.put("key" + key, "x".repeat(300)));

    assertThat(cache.usage().evictions()).isPositive();
    finish(blocked);
    assertThat(cache.get(BLOCKED)).isEqualTo(Write.NEW);
    assertThat(cache.usage().bytes()).isLessThanOrEqualTo(cache.usage().budget().orElseThrow());
  }

  @Test
  void expiryPassesAClaimedKey() {
    cache.putAll(Map.of(BLOCKED, Write.OLD, SAME_HASH, Write.OLD));
    Task<Void> blocked = block(Kind.WRITER, () -> cache.put(BLOCKED, Write.NEW));

    advance(Callbacks.LIFETIME.plusSeconds(1));
    cache.cleanUp();

    assertThat(callbacks.listener.events).contains(Recorder.Event.expired(SAME_HASH, Write.OLD));
    assertThat(cache.containsKey(BLOCKED)).isFalse();
    finish(blocked);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void clearDoesNotWaitAndNoEarlierComputationOutlivesIt(boolean present) {
    assertOutlivesNothing(Cache::clear, present);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void removeAllDoesNotWaitAndNoEarlierComputationOutlivesIt(boolean present) {
    assertOutlivesNothing(Cache::removeAll, present);
  }

  private void assertOutlivesNothing(Consumer<Cache<String, String>> emptying, boolean present) {
    Cache<String, String> plain = create(configuration());
    if (present) {
      plain.put(BLOCKED, Write.OLD);
    }
    Task<Void> blocked =
        block(Kind.PROCESSOR, () -> callbacks.createThrough(Kind.PROCESSOR, plain, BLOCKED, "x"));

    emptying.accept(plain);

    assertThat(plain.get(BLOCKED)).isNull();
    finish(blocked);
    assertThat(plain.get(BLOCKED)).isNull();
  }

  private Task<Void> block(Kind kind, Runnable call) {
    callbacks.once(kind, gate);
    Task<Void> task = start(call);
    gate.awaitArrival();
    return task;
  }

  private void finish(Task<Void> blocked) {
    assertThat(blocked.isDone()).isFalse();
    gate.open();
    blocked.join();
  }
}
