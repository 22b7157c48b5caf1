package io.cuckooclock.internal.copying;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.objects.InACache;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Classes that replace themselves when they are serialized. */
@SuppressWarnings({"serial", "UnusedVariable", "JdkObsolete"})
class SerialFormsTest extends InACache {
  /** Its serial form rounds. */
  static final class Amount implements Serializable {
    Object number = new BigDecimal("12345678901234567.89");

    private Object writeReplace() {
      return new Rounded(((Number) number).doubleValue());
    }

    record Rounded(double number) implements Serializable {
      private Object readResolve() {
        Amount amount = new Amount();
        amount.number = number;
        return amount;
      }
    }
  }

  static final class Hooked implements Serializable {
    transient Object held;

    Hooked(Object held) {
      this.held = held;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(held);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      held = in.readObject();
    }
  }

  static final class Basket extends ArrayList<Object> {}

  record Place(String name, UnaryOperator<Object> wrap, UnaryOperator<Object> unwrap) {
    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Place> places() {
    return Stream.of(
        new Place("alone", value -> value, value -> value),
        new Place("in a list", value -> List.of(value), list -> ((List<?>) list).get(0)),
        new Place("behind a hook", Hooked::new, hooked -> ((Hooked) hooked).held),
        new Place(
            "in an atomic", AtomicReference::new, atomic -> ((AtomicReference<?>) atomic).get()),
        new Place(
            "in a Hashtable",
            value -> new Hashtable<>(Map.of(1, value)),
            map -> ((Map<?, ?>) map).get(1)),
        new Place(
            "in a synchronized list",
            value -> Collections.synchronizedList(new ArrayList<>(List.of(value))),
            list -> ((List<?>) list).get(0)),
        new Place(
            "in a list's subclass", SerialFormsTest::basket, list -> ((List<?>) list).get(0)));
  }

  private static Object basket(Object value) {
    Basket basket = new Basket();
    basket.add(value);
    return basket;
  }

  @ParameterizedTest
  @MethodSource("places")
  void aLossyFormIsNotUsed(Place place) {
    Amount amount = new Amount();

    Object[] hit = hit(new Object[] {place.wrap().apply(amount), amount});

    Amount copy = (Amount) place.unwrap().apply(hit[0]);
    assertThat(copy.number).isEqualTo(amount.number);
    assertThat(copy).isNotSameAs(amount).isSameAs(hit[1]);
  }

  static final class Members implements Serializable {
    List<String> names = new ArrayList<>(List.of("a"));
    transient int size = 1;

    private Object writeReplace() {
      return names;
    }
  }

  static final class Team {
    Members members = new Members();
    Members[] reserves = {new Members()};
  }

  @Test
  void norIsOneThatDoesNotFitItsField() {
    Team team = new Team();

    Team hit = hit(team);

    assertThat(hit.members.names).containsExactly("a").isNotSameAs(team.members.names);
    assertThat(hit.reserves[0].size).isOne();
  }

  @Test
  void aClassWithATransientFieldIsLeftToItsForm() {
    assertThat(hit(new Object[] {new Members()})[0]).isEqualTo(List.of("a"));
  }

  static final class Source implements Serializable {
    String text = "abc";
    InputStream opened = new ByteArrayInputStream(new byte[1]);

    private Object writeReplace() {
      return new Text(text);
    }

    record Text(String text) implements Serializable {
      private Object readResolve() {
        Source source = new Source();
        source.text = text;
        return source;
      }
    }
  }

  @Test
  void soIsOneWithAFieldThatCannotBeCopied() {
    Source source = new Source();
    source.text = "changed";

    Source hit = hit(source);

    assertThat(hit.text).isEqualTo("changed");
    assertThat(hit.opened).isNotNull().isNotSameAs(source.opened);
  }

  static final class Unit implements Serializable {
    static final Map<String, Unit> ALL = new ConcurrentHashMap<>();

    final String name;
    final byte[] table = new byte[10_000];

    private Unit(String name) {
      this.name = name;
    }

    static Unit of(String name) {
      return ALL.computeIfAbsent(name, Unit::new);
    }

    private Object writeReplace() {
      return new Name(name);
    }

    record Name(String name) implements Serializable {
      private Object readResolve() {
        return of(name);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("places")
  void aCanonicalObjectIsShared(Place place) {
    Unit metre = Unit.of("m");

    assertThat(place.unwrap().apply(hit(place.wrap().apply(metre)))).isSameAs(metre);
    assertThat(charge(cache(), 1, metre)).isZero();
  }

  @Test
  void butCanonicalObjectsThatEachEntryMakesAreCharged() {
    var cache = cache();
    for (int i = 0; i < 20; i++) {
      cache.put(i, Unit.of(i == 0 ? "m" : "unit " + i)); // the first few are trusted
    }

    assertThat(charge(cache, -1, Unit.of("one more"))).isGreaterThan(10_000);
  }

  static final class Key implements Serializable {
    int uses;
  }

  record Wrapped(Key key) implements Serializable {}

  static final class Table implements Serializable {
    final Object[] slots = new Object[1024];

    void add(Object key) {
      slots[find(key)] = key;
    }

    int find(Object key) {
      int slot = key.hashCode() & 1023;
      while (slots[slot] != null && !slots[slot].equals(key)) {
        slot = (slot + 1) & 1023;
      }
      return slot;
    }

    private Object writeReplace() {
      return new Form(Arrays.stream(slots).filter(Objects::nonNull).toList());
    }

    record Form(List<Object> keys) implements Serializable {
      private Object readResolve() {
        Table table = new Table();
        keys.forEach(table::add);
        return table;
      }
    }
  }

  @Test
  void aTableThatIsHashedByIdentityIsRebuilt() {
    for (Supplier<Object> maker :
        List.<Supplier<Object>>of(Key::new, () -> new Wrapped(new Key()))) {
      Table table = new Table();
      Stream.generate(maker).limit(50).forEach(table::add);

      Table hit = hit(table);

      assertThat(Arrays.stream(hit.slots).filter(Objects::nonNull))
          .hasSize(50)
          .allMatch(key -> key.equals(hit.slots[hit.find(key)]));
    }
  }
}
