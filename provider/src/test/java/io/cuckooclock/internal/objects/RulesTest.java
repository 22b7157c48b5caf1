package io.cuckooclock.internal.objects;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.copying.GraphCopier;
import io.cuckooclock.internal.weighing.GraphWeigher;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The kinds of rule, on stand-ins. The integration tests hold the frameworks' real names. */
@SuppressWarnings({"serial", "UnusedVariable"})
class RulesTest {
  private static final Layout LAYOUT = Layout.current();

  private final Descriptions descriptions =
      new Descriptions(
          new Rules(
              Stream.of(
                  "SHARED " + Machinery.class.getName(),
                  "IMMUTABLE " + Row.class.getName(),
                  "REBUILT " + CompositeKey.class.getName(),
                  "SHARED " + Row.class.getName() + "#entity")));
  private final GraphCopier copier = new GraphCopier(descriptions);
  private final GraphWeigher weigher = new GraphWeigher(descriptions);

  interface Machinery {}

  interface Special extends Machinery {}

  static class Engine implements Special {
    byte[] state = new byte[1_000];
  }

  static final class Turbine extends Engine {}

  static final class Row {
    String entity = "com.example.Book";
    byte[] state = new byte[1_000];
  }

  static final class Sentinel implements Serializable {
    private Object readResolve() {
      return this;
    }
  }

  record Argument(StringBuilder text) {}

  static final class CompositeKey implements Serializable {
    final Object[] arguments;
    transient int hash;

    CompositeKey(Object... arguments) {
      this.arguments = arguments;
      hash = Arrays.toString(arguments).hashCode();
    }

    private void readObject(ObjectInputStream in) {
      throw new AssertionError("serialized");
    }
  }

  @Test
  void aSharedTypeAndItsSubtypesAreNeitherCopiedNorWeighed() {
    for (Object shared : new Object[] {new Turbine(), new Sentinel()}) {
      assertThat(copier.copy(shared)).isSameAs(shared);
      assertThat(weigher.weigh(1, shared, Long.MAX_VALUE)).isZero();
    }
  }

  @Test
  void anImmutableTypeIsKeptAndWeighedButForItsSharedFields() {
    Row row = new Row();

    assertThat(copier.copy(row)).isSameAs(row);
    assertThat(weigher.weigh(1, row, Long.MAX_VALUE))
        .isEqualTo(LAYOUT.instanceSize(Row.class) + LAYOUT.arraySize(byte.class, 1_000));
  }

  @Test
  void aRebuiltTypeGoesThroughItsConstructorAndNotItsHooks() {
    CompositeKey key = new CompositeKey("a", new Argument(new StringBuilder("b")));

    CompositeKey copy = copier.copy(key);

    assertThat(copy.hash).isEqualTo(key.hash);
    assertThat(copy.arguments[1]).isNotSameAs(key.arguments[1]);
  }
}
