package io.cuckooclock.internal.copying;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.objects.InACache;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** The fields that serialization leaves out. */
@SuppressWarnings({"serial", "UnusedVariable", "JdkObsolete", "UnnecessaryStringBuilder"})
class OmittedFieldsTest extends InACache {
  static class Base {
    final List<String> links = new ArrayList<>();
    int id;
    Object extra = "from the constructor";

    Base() {}

    @Override
    public final boolean equals(Object other) {
      return other instanceof Base base && id == base.id;
    }

    @Override
    public final int hashCode() {
      return id;
    }
  }

  static final class Plain extends Base implements Serializable {
    Object owner;
  }

  static final class Hooked extends Base implements Serializable {
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
    }
  }

  private static List<Base> resources() {
    List<Base> resources = List.of(new Plain(), new Hooked());
    for (Base resource : resources) {
      resource.links.add("/a/1");
      resource.id = 1_000;
    }
    return resources;
  }

  @Test
  void inheritedFieldsAreCopied() {
    for (Base resource : resources()) {
      Base hit = hit(resource);

      assertThat(hit.links).containsExactly("/a/1").isNotSameAs(resource.links);
      assertThat(hit.id).isEqualTo(1_000);
    }
  }

  @Test
  void andAreInPlaceBeforeASerializedSetHashesThem() {
    for (Base resource : resources()) {
      Set<Base> hit = hit(Collections.synchronizedSet(new HashSet<>(Set.of(resource))));

      assertThat(hit.contains(resource)).isTrue();
    }
  }

  @Test
  void andOnACycleThroughAStream() {
    Plain plain = (Plain) resources().get(0);
    List<Plain> list = Collections.synchronizedList(new LinkedList<>(List.of(plain)));
    plain.owner = list;

    List<Plain> hit = hit(list);

    assertThat(hit.get(0).links).containsExactly("/a/1");
    assertThat(hit.get(0).owner).isSameAs(hit);
  }

  @Test
  void oneThatCannotBeCopiedKeepsItsConstructorsValue() {
    for (Base resource : resources()) {
      resource.extra = List.of(new ByteArrayInputStream(new byte[1]));

      Base hit = hit(resource);

      assertThat(hit.extra).isEqualTo("from the constructor");
      assertThat(hit.links).containsExactly("/a/1");
    }
  }

  static class Formatter implements Serializable {
    static final List<String> UNITS = List.of("m", "km");

    transient UnaryOperator<String> plain = text -> text + "!";
    transient Comparator<String> order = Comparator.comparing(String::length);
    transient Supplier<String> capturing = capturing("text");
    transient Supplier<String> mutable = capturing(new StringBuilder("text"));
    transient List<String> units = UNITS;
    transient DayOfWeek day = DayOfWeek.MONDAY;
    transient List<String> scratch = new ArrayList<>();

    private static Supplier<String> capturing(CharSequence text) {
      return text::toString;
    }
  }

  static final class Restoring extends Formatter {
    private void readObject(ObjectInputStream in) {
      day = DayOfWeek.FRIDAY;
    }
  }

  @Test
  void aTransientFieldIsEmptyUnlessItHeldAConstantOrAHarmlessLambda() {
    List<Formatter> both = List.of(new Formatter(), new Restoring());
    List<Formatter> hits = new ArrayList<>(hit(both));
    hits.addAll(hit(Collections.synchronizedList(new ArrayList<>(both))));

    for (Formatter hit : hits) {
      assertThat(hit.plain.apply("a")).isEqualTo("a!");
      assertThat(hit.order.compare("b", "aa")).isNegative();
      assertThat(hit.capturing.get()).isEqualTo("text");
      assertThat(hit.units).isSameAs(Formatter.UNITS);
      assertThat(hit.day).isEqualTo(hit instanceof Restoring ? DayOfWeek.FRIDAY : DayOfWeek.MONDAY);
      assertThat(hit.mutable).isNull();
      assertThat(hit.scratch).isNull();
    }
  }
}
