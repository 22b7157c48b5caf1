package io.cuckooclock.internal.copying;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.objects.Samples;
import io.cuckooclock.internal.objects.Samples.Sample;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.text.Collator;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings({"serial", "JavaUtilDate", "UnusedVariable"})
class GraphCopierTest {
  private static final GraphCopier COPIER = new GraphCopier(Descriptions.standard());

  record Price(BigDecimal amount, String currency) {}

  record Order(String id, List<Object> lines) {}

  /** Not serializable, and with no constructor that could be called. */
  static final class Draft {
    final StringBuilder text;
    transient Object note;
    int revision;

    Draft(String text) {
      this.text = new StringBuilder(text);
    }
  }

  static final class Basket extends ArrayList<Object> {}

  static Stream<Sample> jdk() {
    return Stream.of(Samples.values(), Samples.collections(0, 1, 2, 40), Samples.skipLists())
        .flatMap(samples -> samples);
  }

  @ParameterizedTest
  @MethodSource("jdk")
  void theJdksClassesKeepTheirClassAndContentsButShareNoDate(Sample sample) {
    Object original = sample.make();

    Object copy = COPIER.copy(original);

    assertThat(copy).hasSameClassAs(original);
    assertThat(contents(copy).stream().map(String::valueOf).sorted().toList())
        .isEqualTo(contents(original).stream().map(String::valueOf).sorted().toList());
    if (original instanceof List<?> || original instanceof Set<?>) {
      assertThat(copy).isEqualTo(original);
    }
    Set<Object> originals = Collections.newSetFromMap(new IdentityHashMap<>());
    originals.addAll(contents(original));
    assertThat(contents(copy)).noneMatch(part -> part instanceof Date && originals.contains(part));
  }

  private static List<Object> contents(Object value) {
    List<Object> contents = new ArrayList<>();
    if (value instanceof Map<?, ?> map) {
      contents.addAll(map.keySet());
      contents.addAll(map.values());
    } else if (value instanceof Map.Entry<?, ?> entry) {
      contents.addAll(List.of(entry.getKey(), entry.getValue()));
    } else if (value instanceof Collection<?> collection) {
      contents.addAll(collection);
    } else {
      contents.add(value instanceof Optional<?> optional ? optional.orElseThrow() : value);
    }
    return contents;
  }

  static Stream<Object> unchanging() {
    Date captured = new Date();
    return Stream.of(
        "text",
        1_000L,
        DayOfWeek.MONDAY,
        LocalDate.of(2024, 2, 29),
        new Price(new BigDecimal("1.50"), "CHF"),
        new Order("a", List.of(new Price(BigDecimal.ONE, "CHF"))),
        Map.of("a", Optional.of(Set.of(1))),
        Collections.emptyList(),
        (Supplier<Date>) () -> captured,
        Thread.currentThread(),
        GraphCopierTest.class,
        GraphCopierTest.class.getClassLoader());
  }

  @ParameterizedTest
  @MethodSource("unchanging")
  void whatCannotChangeOrIsSharedIsKeptEvenInsideASerializedObject(Object value) {
    assertThat(COPIER.copy(value)).isSameAs(value);
    assertThat(COPIER.copy(new Object[] {value})[0]).isSameAs(value);
    assertThat(COPIER.copy(new AtomicReference<>(value)).get()).isEqualTo(value);
  }

  @Test
  void aClassThatIsNotSerializableHasEveryFieldCopiedBeforeAndAfterItIsHot() {
    Draft draft = new Draft("text");
    draft.note = new int[] {1};
    for (int i = 0; i < 2 * FieldGroup.HOT; i++) {
      draft.revision = i;

      Draft copy = COPIER.copy(draft);

      assertThat(copy.text).isNotSameAs(draft.text).hasToString("text");
      assertThat(copy.note).isNotSameAs(draft.note).isEqualTo(draft.note);
      assertThat(copy.revision).isEqualTo(i);
    }
  }

  @Test
  void aSerializedObjectMayHoldWhatIsNotSerializable() {
    Draft draft = new Draft("text");
    Basket basket = new Basket();
    basket.add(draft);

    Object[] copy = COPIER.copy(new Object[] {basket, draft, new Draft[] {draft}});

    assertThat(((Basket) copy[0]).get(0)).isSameAs(copy[1]).isNotSameAs(draft);
    assertThat(((Draft[]) copy[2])[0]).isSameAs(copy[1]);
  }

  @Test
  void aSerialFormWithoutFieldsIsResolved() {
    assertThat(COPIER.copy(Registry.INSTANCE)).isSameAs(Registry.INSTANCE);
  }

  static final class Registry implements Serializable {
    static final Registry INSTANCE = new Registry();

    int uses;

    private Object writeReplace() {
      return new Form();
    }

    private static final class Form implements Serializable {
      private Object readResolve() {
        return INSTANCE;
      }
    }
  }

  @Test
  void aLinkedMapKeepsItsKindOfOrder() {
    for (boolean accessOrder : new boolean[] {false, true}) {
      Map<String, Integer> map = new LinkedHashMap<>(16, 0.75f, accessOrder);
      map.put("a", 1);
      map.put("b", 2);

      Map<String, Integer> copy = COPIER.copy(map);

      assertThat(copy.get("a")).isOne();
      assertThat(copy.keySet().iterator().next()).isEqualTo(accessOrder ? "b" : "a");
    }
  }

  @Test
  void aSortedSetKeepsItsComparatorOrGetsACopyOfOneThatCanChange() {
    Set<String> byLength = new TreeSet<>(Comparator.comparing(String::length));
    Collections.addAll(byLength, "aaa", "c", "bb");
    Direction direction = new Direction();
    Set<String> directed = new TreeSet<>(direction);
    Collections.addAll(directed, "a", "b");

    Set<String> copy = COPIER.copy(directed);
    direction.sign = -1;
    copy.add("c");

    assertThat(COPIER.copy(byLength)).containsExactly("c", "bb", "aaa");
    assertThat(copy).containsExactly("a", "b", "c");
  }

  static final class Direction implements Comparator<String> {
    int sign = 1;

    @Override
    public int compare(String first, String second) {
      return sign * first.compareTo(second);
    }
  }

  @Test
  void aViewBecomesAPlainCollection() {
    List<Date> dates = new ArrayList<>(List.of(new Date(1), new Date(2)));
    Map<String, Date> map = new HashMap<>(Map.of("a", new Date(1)));

    List<Date> page = COPIER.copy(dates.subList(1, 2));
    Set<String> keys = COPIER.copy(map.keySet());
    Collection<Date> values = COPIER.copy(map.values());
    dates.clear();
    map.clear();

    assertThat(page).containsExactly(new Date(2));
    assertThat(keys).containsExactly("a");
    assertThat(values).containsExactly(new Date(1));
  }

  @Test
  void theEntriesOfAMapAreCopiedWithoutIt() {
    Map<String, Date> dates = Map.of("a", new Date(1));
    for (Map<String, Date> map :
        List.of(new HashMap<>(dates), new LinkedHashMap<>(dates), new TreeMap<>(dates))) {
      List<Map.Entry<String, Date>> ranking = COPIER.copy(new ArrayList<>(map.entrySet()));
      Set<Map.Entry<String, Date>> entries = COPIER.copy(map.entrySet());
      Set<String> keys = COPIER.copy(map.keySet());
      map.put("a", new Date(2));
      map.put("b", new Date(3));

      assertThat(ranking).containsExactly(Map.entry("a", new Date(1)));
      assertThat(ranking.get(0).getValue()).isNotSameAs(dates.get("a"));
      assertThat(entries).containsExactly(Map.entry("a", new Date(1)));
      assertThat(keys).containsExactly("a");
    }
  }

  @Test
  @SuppressWarnings("JdkObsolete") // its pages are of a class of their own
  void aPageOfAnyListIsCopied() {
    List<String> fixed = Arrays.asList("a", "b", "c");
    for (List<String> list : List.of(new LinkedList<>(fixed), fixed)) {
      List<String> page = COPIER.copy(list.subList(1, 3));
      list.set(1, "changed");

      assertThat(page).containsExactly("b", "c");
    }
  }

  @Test
  void aSortedSetKeepsItsCollator() {
    Collator collator = Collator.getInstance(Locale.GERMAN);
    TreeSet<String> names = new TreeSet<>(collator);
    names.addAll(List.of("Zoe", "Ärmel"));

    assertThat(COPIER.copy(names)).isNotSameAs(names).containsExactly("Ärmel", "Zoe");
  }

  /** Fails unless it is serialized under the lock of its list. */
  private static final class LockWitness implements Serializable {
    private static final long serialVersionUID = 1L;

    private final transient Object lock;

    LockWitness(Object lock) {
      this.lock = lock;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      assertThat(Thread.holdsLock(lock)).isTrue();
      out.defaultWriteObject();
    }
  }

  @Test
  void aSynchronizedListIsReadUnderItsLock() {
    List<LockWitness> list = Collections.synchronizedList(new ArrayList<>());
    list.add(new LockWitness(list));

    assertThat(COPIER.copy(list)).hasSize(1).hasSameClassAs(list);
  }

  @Test
  void aBufferKeepsItsStateButNotItsBytes() {
    ByteBuffer buffer = ByteBuffer.allocateDirect(16).order(ByteOrder.LITTLE_ENDIAN);
    buffer.putInt(1).putInt(2).flip().position(4);

    ByteBuffer copy = COPIER.copy(buffer);
    buffer.putInt(4, 3);

    assertThat(copy.isDirect()).isTrue();
    assertThat(copy.getInt()).isEqualTo(2);
    assertThat(copy.hasRemaining()).isFalse();
  }

  @ParameterizedTest
  @MethodSource("io.cuckooclock.internal.objects.Lazy#values")
  void nothingLazyIsLoaded(Sample lazy) {
    Object original = lazy.make();

    assertThat(COPIER.copy(original).getClass()).isEqualTo(original.getClass());
  }

  @Test
  void aClosedObjectIsNamedWithItsPathAndTheWayOut() {
    InputStream stream = new ByteArrayInputStream(new byte[1]);
    Order order = new Order("a", List.of("first", new HashMap<>(Map.of("secret", stream))));

    assertThatThrownBy(() -> COPIER.copy(order))
        .isInstanceOf(CopyException.class)
        .hasMessageStartingWith(
            "Cannot copy java.io.ByteArrayInputStream at %s.lines[1][0].value: it is not Serializable",
            Order.class.getName())
        .hasMessageContainingAll("Copier", "store-by-value = false")
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> COPIER.copy(new AtomicReference<>(stream)))
        .hasMessageContainingAll(
            "ByteArrayInputStream", "inside " + AtomicReference.class.getName());
  }

  @Test
  void aFailingHookIsTheCause() {
    class Refusing implements Serializable {
      private void writeObject(ObjectOutputStream out) {
        throw new IllegalStateException("no");
      }
    }

    assertThatThrownBy(() -> COPIER.copy(new Object[] {new Refusing()}))
        .isInstanceOf(CopyException.class)
        .hasMessageContaining("Refusing at java.lang.Object[][0]")
        .hasRootCauseMessage("no");
  }

  @Test
  void aKeyMustEqualItsCopy() {
    List<Object> key = new ArrayList<>(List.of("a", new Date(1)));

    assertThat(COPIER.copyKey(key)).isEqualTo(key).isNotSameAs(key);
    assertThatThrownBy(() -> COPIER.copyKey(new byte[1]))
        .isInstanceOf(CopyException.class)
        .hasMessageContainingAll("byte[]", "does not equal its copy", "equals and hashCode");
    assertThatThrownBy(() -> COPIER.copyKey(new Draft("a"))).isInstanceOf(CopyException.class);
  }
}
