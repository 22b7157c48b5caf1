package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.CuckooClockCache;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.event.EventType;
import org.junit.jupiter.api.Test;

/** An iterator sees each entry that lasts through the iteration exactly once. */
class IteratorTest extends Fixture {
  private static final Set<Integer> LASTING = range(-500, 0);

  private final CuckooClockCache<Integer, String> cache =
      create(Lifetimes.afterCreation(Lifetimes.seconds(1)).applyTo(configuration()));

  @Test
  void whileTheTableGrows() {
    LASTING.forEach(key -> cache.put(key, "value"));
    var added = new AtomicInteger();

    assertSeesEachLastingEntryOnce(
        () -> {
          for (int i = 0; i < 20 && added.get() < 30_000; i++) {
            cache.put(added.getAndIncrement(), "value");
          }
        });
  }

  @Test
  void whileTheTableShrinks() {
    range(-500, 30_000).forEach(key -> cache.put(key, "value"));
    var removed = new AtomicInteger();

    assertSeesEachLastingEntryOnce(
        () -> IntStream.range(0, 20).forEach(i -> cache.remove(removed.getAndIncrement())));
  }

  @Test
  void whileAnotherThreadUpdatesGrowsAndShrinks() {
    LASTING.forEach(key -> cache.put(key, "value"));
    var writer =
        start(
            () -> {
              for (int round = 0; round < 10; round++) {
                range(-500, 5000).forEach(key -> cache.put(key, "newer"));
                cache.removeAll(range(0, 5000));
              }
            });

    do {
      assertSeesEachLastingEntryOnce(() -> {});
    } while (!writer.isDone());
    writer.join();
  }

  @Test
  void removingThroughTheIteratorEmptiesTheCache() {
    range(0, 5000).forEach(key -> cache.put(key, "value"));
    var listener = Recorder.listeningTo(cache, true);

    var iterator = cache.iterator();
    while (iterator.hasNext()) {
      iterator.next();
      iterator.remove();
    }

    assertThat(cache.usage().entries()).isZero();
    assertThat(listener.count(EventType.REMOVED)).isEqualTo(5000);
    assertThatIllegalStateException().isThrownBy(iterator::remove);
    assertThatThrownBy(iterator::next).isInstanceOf(NoSuchElementException.class);
  }

  @Test
  void removeTakesTheEntryLastReturnedEvenAfterLookingAhead() {
    range(0, 2).forEach(key -> cache.put(key, "value"));
    var iterator = cache.iterator();
    int first = iterator.next().getKey();

    assertThat(iterator.hasNext()).isTrue();
    iterator.remove();

    assertThat(contents(cache)).containsOnlyKeys(1 - first);
  }

  @Test
  void whatExpiresOrIsClearedAheadOfTheIteratorIsNotReturned() {
    for (Runnable emptying :
        List.<Runnable>of(() -> advance(Duration.ofSeconds(1)), cache::clear)) {
      LASTING.forEach(key -> cache.put(key, "value"));
      var iterator = cache.iterator();
      iterator.next();

      emptying.run();

      assertThat(iterator.hasNext()).isFalse();
    }
  }

  @Test
  void nextKeepsThePromiseOfHasNext() {
    cache.put(1, "value");
    var iterator = cache.iterator();
    assertThat(iterator.hasNext()).isTrue();

    cache.remove(1);

    assertThat(iterator.next().getValue()).isEqualTo("value");
  }

  private void assertSeesEachLastingEntryOnce(Runnable betweenSteps) {
    List<Integer> seen = new ArrayList<>();
    for (Cache.Entry<Integer, String> entry : cache) {
      seen.add(entry.getKey());
      betweenSteps.run();
    }
    Set<Integer> distinct = new HashSet<>(seen);
    assertThat(seen).hasSameSizeAs(distinct);
    assertThat(LASTING).allMatch(distinct::contains);
  }
}
