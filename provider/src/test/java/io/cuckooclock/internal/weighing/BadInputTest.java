package io.cuckooclock.internal.weighing;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.objects.Layout;
import io.cuckooclock.internal.objects.Samples.Sample;
import java.io.ByteArrayInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntSupplier;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings("serial")
class BadInputTest {
  private static final Layout LAYOUT = Layout.current();

  private final GraphWeigher weigher = new GraphWeigher(Descriptions.standard());

  record Link(Object next) {}

  @Test
  void aChainOfAMillionIsWeighedInFull() {
    Object chain = null;
    for (int i = 0; i < 500_000; i++) {
      chain = new Link(new AtomicReference<>(chain));
    }

    assertThat(weigh(chain)).isEqualTo(1_000_000 * LAYOUT.instanceSize(Link.class));
  }

  @Test
  void theWalkStopsJustPastTheLimit() {
    Object[] strings = new Object[100];
    Arrays.setAll(strings, i -> "a".repeat(1_000));
    Object chain = null;
    for (int i = 0; i < 10_000; i++) {
      chain = new Link(chain);
    }

    assertThat(weigher.weigh(1, strings, 5_000)).isBetween(5_001L, 6_100L);
    assertThat(weigher.weigh(1, new ArrayList<>(List.of(strings)), 5_000))
        .isBetween(5_001L, 6_100L);
    assertThat(weigher.weigh(1, chain, 5_000)).isBetween(5_001L, 5_032L);
    assertThat(weigher.weigh(1, chain, weigh(chain))).isEqualTo(weigh(chain));
  }

  @Test
  void whatIsSharedWeighsNothing() {
    Object[] shared = {
      Thread.currentThread(), getClass(), getClass().getClassLoader(), Thread.State.NEW
    };

    assertThat(weigh(shared)).isEqualTo(LAYOUT.arraySize(Object.class, shared.length));
  }

  @Test
  void aCollectionThatThrowsWhenReadIsChargedItsOwnSize() {
    List<String> list = new ArrayList<>(List.of("a", "b"));
    List<String> outdated = list.subList(0, 1);
    list.clear();

    assertThat(weigh(outdated)).isBetween(16L, 64L);
  }

  @Test
  void aLambdaIsChargedForWhatItCaptures() {
    byte[] captured = new byte[10_000];

    assertThat(weigh((IntSupplier) () -> captured.length)).isBetween(10_000L, 10_100L);
  }

  @ParameterizedTest
  @MethodSource("io.cuckooclock.internal.objects.Lazy#values")
  void nothingLazyIsLoaded(Sample lazy) {
    assertThat(weigh(lazy.make())).isBetween(16L, 300L);
  }

  @Test
  void aClosedSerializableClassIsWeighedByWhatItWrites() {
    Object[] held = {new Link(new byte[10_000])};

    assertThat(weigh(new AtomicReferenceArray<>(held))).isBetween(10_000L, 10_200L);
  }

  @Test
  void aFailingHookDoesNotFailTheWeighing() {
    assertThat(weigh(new Refusing())).isBetween(10_000L, 10_200L);
  }

  static final class Refusing extends AtomicReferenceArray<Object> {
    Refusing() {
      super(new Object[] {new byte[10_000]});
    }

    private void writeObject(ObjectOutputStream out) {
      throw new IllegalStateException();
    }
  }

  @Test
  void anyOtherClosedClassIsChargedItsOwnSizeAndNamedOnce() {
    List<String> logged = new ArrayList<>();
    Logger logger = Logger.getLogger("io.cuckooclock");
    logger.setFilter(record -> !logged.add(record.getMessage()));
    try {
      for (int i = 0; i < 3; i++) {
        assertThat(weigh(new ByteArrayInputStream(new byte[10_000])))
            .isEqualTo(LAYOUT.instanceSize(ByteArrayInputStream.class));
      }
    } finally {
      logger.setFilter(null);
    }

    assertThat(logged).singleElement().asString().contains("ByteArrayInputStream", "Weigher");
  }

  private long weigh(Object value) {
    return weigher.weigh(1, value, Long.MAX_VALUE);
  }
}
