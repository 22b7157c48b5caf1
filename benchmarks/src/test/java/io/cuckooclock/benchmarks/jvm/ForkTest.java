package io.cuckooclock.benchmarks.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.lang.ref.Reference;
import java.util.List;
import org.junit.jupiter.api.Test;

class ForkTest {
  @Test
  void aForkMeasuresWhatItHolds() {
    List<String> lines = Fork.run(Holder.class, LiveHeap.JVM_OPTIONS, 10_000_000);

    assertThat(Long.parseLong(lines.get(0))).isBetween(9_950_000L, 10_050_000L);
  }

  @Test
  void aFailedForkIsReported() {
    assertThatIllegalStateException()
        .isThrownBy(() -> Fork.run(Holder.class, List.of()))
        .withMessageContaining("status 3");
  }

  static final class Holder {
    private Holder() {}

    public static void main(String[] args) {
      if (args.length == 0) {
        System.exit(3);
      }
      long before = LiveHeap.bytes();
      byte[] held = new byte[Integer.parseInt(args[0])];
      try {
        System.out.println(LiveHeap.bytes() - before);
      } finally {
        Reference.reachabilityFence(held);
      }
    }
  }
}
