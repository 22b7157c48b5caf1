package io.cuckooclock.internal.copying;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.objects.InACache;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A hit takes the shortest way that all values of its class in that cache allow. */
class HitsTest extends InACache {
  record Pair(Object first, Object second) {}

  @Test
  void eachShapeOfOneClassIsCopiedRightWhateverCameBefore() {
    var cache = cache();
    List<String> list = new ArrayList<>();
    Pair unchanging = new Pair("a", List.of("b"));

    cache.put("unchanging", unchanging);
    assertThat(cache.get("unchanging")).isSameAs(unchanging);

    cache.put("tree", new Pair(list, new ArrayList<>()));
    assertThat(((Pair) cache.get("tree")).first()).isNotSameAs(((Pair) cache.get("tree")).first());

    cache.put("shared", new Pair(list, list));
    Pair shared = (Pair) cache.get("shared");
    assertThat(shared.first()).isSameAs(shared.second()).isNotSameAs(list);
    assertThat(cache.get("unchanging")).isSameAs(unchanging);
  }

  @Test
  void aDeeperValueOfAShallowClassIsCopiedToItsBottom() {
    var cache = cache();
    Object value = new int[1];
    for (int depth = 1; depth <= 6; depth++) {
      value = new ArrayList<>(List.of("text", value));
      cache.put(depth, value);

      assertThat(bottom(cache.get(depth))).isNotSameAs(bottom(cache.get(depth)));
    }
  }

  /** Each copy is one level deeper than its original. */
  record Wrapping(List<Object> items) {
    Wrapping {
      items = new ArrayList<>(List.of("text", items));
    }
  }

  @Test
  void whatAConstructorAddsIsCopiedToo() {
    var cache = cache();
    cache.put(1, new Wrapping(new ArrayList<>(List.of("text", new int[1]))));

    assertThat(bottom(((Wrapping) cache.get(1)).items()))
        .isNotSameAs(bottom(((Wrapping) cache.get(1)).items()));
  }

  private static Object bottom(Object value) {
    return value instanceof List<?> list ? bottom(list.get(1)) : value;
  }

  @Test
  void everyWayOfStoringIsNoted() {
    List<String> list = new ArrayList<>();
    var bulk = cache();
    var processed = cache();
    var loaded = cache();

    bulk.putAll(Map.of(1, list));
    processed.invoke(
        1,
        (entry, arguments) -> {
          entry.setValue(list);
          return null;
        });
    loaded.get(1, key -> list);

    assertThat(List.of(bulk, processed, loaded))
        .allSatisfy(cache -> assertThat(cache.get(1)).isNotSameAs(cache.get(1)));
  }

  @Test
  void aCacheOfVeryManyClassesStillCopies() {
    var cache = cache();
    Object value = new int[1];
    for (int i = 0; i < 100; i++) {
      value = Array.newInstance(value.getClass(), 1);
      cache.put(i, value);

      assertThat(cache.get(i)).hasSameClassAs(value).isNotSameAs(cache.get(i));
    }
  }

  static final class Lru extends LinkedHashMap<String, Object> {
    private static final long serialVersionUID = 1L;

    final int[] most = {2};

    Lru() {
      super(4, 0.75f, true);
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<String, Object> eldest) {
      return size() > most[0];
    }
  }

  @Test
  void aLinkedMapsSubclassKeepsItsFieldsAndItsKindOfOrder() {
    Lru lru = new Lru();
    lru.put("a", new int[1]);
    lru.put("b", 2);

    Lru hit = hit(lru);

    assertThat(hit.most).isNotSameAs(lru.most);
    assertThat(hit.get("a")).isNotSameAs(lru.get("a"));
    hit.put("c", 3);
    assertThat(hit.keySet()).containsExactly("a", "c");
  }
}
