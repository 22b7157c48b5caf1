package io.cuckooclock.internal.copying;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.JRE.JAVA_24;

import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.objects.InACache;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/** For random serializable graphs, a copy is what a serialization round trip gives. */
class RoundTripTest extends InACache {
  /** Enough for the common classes to go from reflection to folded method handles on the way. */
  private static final int GRAPHS = Integer.getInteger("graphs", 2 * FieldGroup.HOT);

  @Test
  void aCopyEqualsARoundTripAndSharesNothingMutable() throws Exception {
    check(new TypeCopiers(Descriptions.standard(), false));
  }

  @Test
  @EnabledForJreRange(min = JAVA_24)
  void soItDoesWhereReflectionMayNotWriteFinalFields() throws Exception {
    TypeCopiers copiers = new TypeCopiers(Descriptions.standard(), true);

    assertThat(copiers.get(Graphs.Derived.class).parts(new Graphs.Derived(1)))
        .as("its primitives are parts too")
        .contains(1L);
    check(copiers);
  }

  private static void check(TypeCopiers copiers) throws IOException, ClassNotFoundException {
    GraphCopier copier = new GraphCopier(copiers);
    for (long seed = 0; seed < GRAPHS; seed++) {
      Object graph = Graphs.random(seed);
      Picture before = new Picture(graph);

      Picture copy = new Picture(copier.copy(graph));

      assertThat(copy).as("seed %d", seed).hasToString(new Picture(roundTrip(graph)).toString());
      ValueCopier values = copier.forValuesOf("a cache");
      Object hit = values.copyOut(values.copyIn(graph, GraphCopier.NO_LIMIT));
      assertThat(new Picture(hit))
          .as("seed %d", seed)
          .hasToString(new Picture(roundTrip(roundTrip(graph))).toString());
      assertThat(new Picture(graph)).as("seed %d", seed).hasToString(before.toString());
      assertThat(copy.mutableObjects().stream().anyMatch(before.mutableObjects()::contains))
          .as("seed %d shares a mutable object", seed)
          .isFalse();
    }
  }

  private static Object roundTrip(Object graph) throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(graph);
    }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
