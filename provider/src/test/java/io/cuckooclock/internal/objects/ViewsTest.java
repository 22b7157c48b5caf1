package io.cuckooclock.internal.objects;

import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.internal.copying.GraphCopier;
import io.cuckooclock.internal.weighing.GraphWeigher;
import java.time.DayOfWeek;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The JDK's views, which are neither open nor serializable, under both walks. */
@SuppressWarnings("JdkObsolete") // each has views of its own
class ViewsTest {
  private static final GraphCopier COPIER = new GraphCopier(Descriptions.standard());
  private static final GraphWeigher WEIGHER = new GraphWeigher(Descriptions.standard());

  private static final String LONG_TEXT = "a".repeat(10_000);
  private static final List<String> TEXTS = List.of(LONG_TEXT, "b", "c");
  private static final Map<String, String> PAIRS = Map.of(LONG_TEXT, LONG_TEXT, "b", "c");

  static Stream<Object> ofKnownSources() throws ReflectiveOperationException {
    Map<DayOfWeek, String> days = new EnumMap<>(Map.of(DayOfWeek.MONDAY, LONG_TEXT));
    List<Object> views =
        new ArrayList<>(
            List.of(
                TEXTS.stream().collect(partitioningBy("b"::equals)),
                PAIRS.entrySet(),
                days.values(),
                days.entrySet(),
                new Hashtable<>(PAIRS).keySet(),
                new TreeMap<>(PAIRS).headMap("b").entrySet(),
                new ConcurrentSkipListMap<>(PAIRS).descendingKeySet(),
                new ConcurrentSkipListMap<>(PAIRS).values(),
                new CopyOnWriteArrayList<>(TEXTS).subList(0, 2)));
    addReversed(
        views, new LinkedList<>(TEXTS), new LinkedHashSet<>(TEXTS), new LinkedHashMap<>(PAIRS));
    return views.stream();
  }

  static Stream<Object> ofAnySource() throws ReflectiveOperationException {
    List<Object> views =
        new ArrayList<>(
            List.of(
                PAIRS.keySet(),
                PAIRS.values(),
                new TreeMap<>(PAIRS).headMap("b").values(),
                new ArrayList<>(Collections.unmodifiableMap(new TreeMap<>(PAIRS)).entrySet())));
    addReversed(views, new ArrayList<>(TEXTS), new ArrayDeque<>(TEXTS));
    return views.stream();
  }

  private static void addReversed(List<Object> views, Object... sources)
      throws ReflectiveOperationException {
    if (Runtime.version().feature() >= 21) {
      for (Object source : sources) {
        views.add(source.getClass().getMethod("reversed").invoke(source));
      }
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource({"ofKnownSources", "ofAnySource"})
  void aCopyHasTheViewsInterfacesAndContentsInOrder(Object view) {
    Object copy = COPIER.copy(view);

    assertThat(copy).isNotSameAs(view);
    assertThat(contents(copy)).isEqualTo(contents(view));
    for (Class<?> type : List.of(List.class, Set.class, NavigableSet.class, Deque.class)) {
      if (type.isInstance(view)) {
        assertThat(copy).isInstanceOf(type);
      }
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("ofKnownSources")
  void aViewIsChargedForWhatItShows(Object view) {
    long text = weigh(LONG_TEXT);

    assertThat(weigh(view)).isBetween(text, text + 1_000);
  }

  @Test
  void weighingDoesNotReadAViewOfAnApplicationsCollection() throws ReflectiveOperationException {
    Map<String, String> lazyMap =
        new AbstractMap<>() {
          @Override
          public Set<Map.Entry<String, String>> entrySet() {
            throw new AssertionError("loaded");
          }
        };
    List<Object> views = new ArrayList<>(List.of(lazyMap.keySet(), lazyMap.values()));
    addReversed(views, new Lazy.Bag());

    for (Object view : views) {
      assertThat(weigh(view)).isEqualTo(Layout.current().instanceSize(view.getClass()));
    }
  }

  @Test
  void theKeysOfAnIdentityMapAreRefusedAndNotMerged() {
    IdentityHashMap<Object, String> map = new IdentityHashMap<>();
    map.put(new ArrayList<>(), "first");
    map.put(new ArrayList<>(), "second");

    assertThatThrownBy(() -> COPIER.copy(map.keySet())).isInstanceOf(CacheException.class);
  }

  private static List<Object> contents(Object container) {
    return new ArrayList<>(
        container instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) container);
  }

  private static long weigh(Object value) {
    return WEIGHER.weigh(true, value, Long.MAX_VALUE);
  }
}
