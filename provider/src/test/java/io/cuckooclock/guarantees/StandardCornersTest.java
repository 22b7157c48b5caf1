package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.guarantees.Store.Call;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.cache.Cache;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;
import javax.cache.integration.CompletionListenerFuture;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorException;
import org.junit.jupiter.api.Test;

/** What the standard's Javadoc states and the TCK does not test; see also {@link ModelTest}. */
class StandardCornersTest extends Fixture {
  private final Store<Integer, String> store = new Store<>();

  @Test
  void getAllLoadsTheMissingKeysInOneCall() {
    range(0, 100).forEach(key -> store.rows.put(key, "loaded"));
    var cache = create(store.readThrough(configuration()));
    range(0, 10).forEach(key -> cache.put(key, "cached"));

    assertThat(cache.getAll(range(0, 100))).hasSize(100).containsEntry(9, "cached");

    assertThat(store.calls).containsExactly(new Call("loadAll", range(10, 100)));
    assertThat(contents(cache).keySet()).isEqualTo(range(0, 100));
    cache.removeAll();
    assertThat(contents(cache)).isEmpty();
  }

  @Test
  void aLoaderMayAnswerNullInAnyForm() throws Exception {
    CacheLoader<Integer, String> nothing =
        new CacheLoader<>() {
          @Override
          public String load(Integer key) {
            return null;
          }

          @Override
          public Map<Integer, String> loadAll(Iterable<? extends Integer> keys) {
            return null;
          }
        };
    for (CacheLoader<Integer, String> loader : List.of(nothing, store)) {
      var cache = create(store.readThrough(configuration()).setCacheLoaderFactory(() -> loader));
      var completion = new CompletionListenerFuture();

      assertThat(cache.get(1)).isNull();
      assertThat(cache.getAll(Set.of(1, 2))).isEmpty();
      cache.loadAll(Set.of(1, 2), true, completion);
      completion.get();

      assertThat(cache.usage().entries()).isZero();
    }
  }

  @Test
  void readOrWriteThroughWithoutItsFactoryIsRefusedAtCreation() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> create(configuration().setReadThrough(true)))
        .withMessageMatching("(?is).*loader ?factory.*");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> create(configuration().setWriteThrough(true)))
        .withMessageMatching("(?is).*writer ?factory.*");
    assertThat(manager.getCacheNames()).isEmpty();
  }

  @Test
  void loadAllIsAsynchronousAndNeedsNeitherAListenerNorTheCallersSet() {
    var gate = new Threads.Gate();
    store.beforeLoad = gate;
    store.rows.putAll(Map.of(1, "one", 2, "two"));
    var cache = create(store.readThrough(configuration()).setReadThrough(false));
    Set<Integer> keys = new HashSet<>(Set.of(1, 2));

    cache.loadAll(keys, false, null);
    keys.clear();
    gate.open();

    eventually(() -> assertThat(contents(cache)).isEqualTo(store.rows));
  }

  @Test
  void loadAllWithoutALoaderStillCompletes() {
    var completion = new CompletionListenerFuture();

    create(configuration()).loadAll(Set.of(1), true, completion);

    assertThatCode(completion::get).doesNotThrowAnyException();
  }

  @Test
  void aBatchWriterThatReturnsHasSucceededWhateverItLeavesInTheCollection() {
    CacheWriter<Integer, String> simple =
        new CacheWriter<>() {
          @Override
          public void write(Cache.Entry<? extends Integer, ? extends String> entry) {}

          @Override
          public void writeAll(Collection<Cache.Entry<? extends Integer, ? extends String>> all) {}

          @Override
          public void delete(Object key) {}

          @Override
          public void deleteAll(Collection<?> keys) {}
        };
    var cache = create(store.writeThrough(configuration()).setCacheWriterFactory(() -> simple));

    cache.putAll(Map.of(1, "one", 2, "two", 3, "three"));
    cache.removeAll(Set.of(1, 2));

    assertThat(contents(cache)).containsOnlyKeys(3);
  }

  @Test
  void aNullOrAWrongTypeAnywhereInABatchChangesNothing() {
    var cache = create(store.writeThrough(configuration()).setTypes(Integer.class, String.class));
    cache.put(1, "old");
    Cache<Object, Object> untyped = manager.getCache(cache.getName());
    Map<Object, Object> batch = new LinkedHashMap<>(Map.of(1, "new"));

    batch.put(2, null);
    assertThatNullPointerException().isThrownBy(() -> untyped.putAll(batch));
    batch.put(2, 2.0);
    assertThatThrownBy(() -> untyped.putAll(batch)).isInstanceOf(ClassCastException.class);
    batch.put(null, "new");
    assertThatNullPointerException().isThrownBy(() -> untyped.removeAll(batch.keySet()));

    assertThat(contents(cache)).containsOnly(entry(1, "old")).isEqualTo(store.rows);
  }

  @Test
  void aProcessorWorksOnCopies() {
    Cache<Integer, int[]> cache = create(configuration());
    int[] given = {1};

    cache.invoke(1, Write.processor(entry -> entry.setValue(given)));
    given[0] = -1;
    cache.invoke(1, Write.processor(entry -> entry.getValue()[0] = -2));

    assertThat(cache.get(1)).containsExactly(1);
  }

  @Test
  void aProcessorsOwnExceptionIsPassedOnUnwrapped() {
    var own = new EntryProcessorException(new IOException());
    EntryProcessor<Object, Object, Void> failing =
        (entry, arguments) -> {
          throw own;
        };

    assertThatThrownBy(() -> create(configuration()).invoke(1, failing)).isSameAs(own);
  }

  @Test
  void theConfigurationFollowsTheCacheAndCannotChangeIt() {
    CuckooClockConfiguration<Integer, String> given = configuration();
    var cache = create(given);
    given.setStoreByValue(false);
    if (configurationOf(cache) instanceof MutableConfiguration<?, ?> mutable) {
      mutable.setStoreByValue(false);
    }

    manager.enableStatistics(cache.getName(), false);
    Recorder.listeningTo(cache, true);

    assertThat(configurationOf(cache).isStoreByValue()).isTrue();
    assertThat(configurationOf(cache).isStatisticsEnabled()).isFalse();
    assertThat(configurationOf(cache).getCacheEntryListenerConfigurations()).hasSize(1);
  }

  @SuppressWarnings("unchecked") // A class literal has no type arguments.
  private static <K, V> CompleteConfiguration<K, V> configurationOf(Cache<K, V> cache) {
    return cache.getConfiguration(CompleteConfiguration.class);
  }
}
