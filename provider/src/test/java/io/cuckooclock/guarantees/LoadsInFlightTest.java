package io.cuckooclock.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import javax.cache.Cache;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;
import org.junit.jupiter.api.Test;

/** Calls that meet a load between its start and its end. */
class LoadsInFlightTest extends Fixture {
  @Test
  void aListenerMayReadAKeyThatItsOwnBulkLoadDidNotFind() {
    CacheLoader<Integer, String> loader =
        new CacheLoader<>() {
          @Override
          public String load(Integer key) {
            return "alone";
          }

          @Override
          public Map<Integer, String> loadAll(Iterable<? extends Integer> keys) {
            return Map.of(2, "together");
          }
        };
    CuckooClockCache<Integer, String> cache =
        create(
            this.<Integer, String>configuration()
                .setReadThrough(true)
                .setCacheLoaderFactory(() -> loader));
    List<String> read = new ArrayList<>();
    Recorder.listeningTo(cache, true).afterEvent =
        event -> {
          if (event.key() == 2) {
            read.add(cache.get(1));
          }
        };

    Threads.start(() -> cache.getAll(new LinkedHashSet<>(List.of(1, 2)))).join();

    assertThat(read).containsExactly("alone");
  }

  @Test
  void aRefreshThatBeginsDuringRemoveAllDoesNotBringItsKeyBack() {
    var refreshed = new CompletableFuture<String>();
    var duringDelete = new AtomicReference<Runnable>();
    CacheWriter<Integer, String> writer =
        new CacheWriter<>() {
          @Override
          public void write(Cache.Entry<? extends Integer, ? extends String> entry) {}

          @Override
          public void writeAll(
              Collection<Cache.Entry<? extends Integer, ? extends String>> entries) {}

          @Override
          public void delete(Object key) {}

          @Override
          public void deleteAll(Collection<?> keys) {
            Threads.start(duringDelete.get()).join();
          }
        };
    CuckooClockCache<Integer, String> cache =
        create(
            this.<Integer, String>configuration()
                .setExpiryPolicyFactory(ModifiedExpiryPolicy.factoryOf(Lifetimes.seconds(10)))
                .setRefreshAfterWrite(Duration.ofSeconds(1))
                .setWriteThrough(true)
                .setCacheWriterFactory(() -> writer));
    cache.put(1, "old");
    advance(Duration.ofSeconds(2));
    duringDelete.set(
        () -> assertThat(cache.getAsync(1, key -> refreshed)).isCompletedWithValue("old"));

    cache.removeAll();
    refreshed.complete("deleted");

    Threads.eventually(() -> assertThat(cache.usage().loadsInFlight()).isZero());
    assertThat(cache.containsKey(1)).isFalse();
  }
}
