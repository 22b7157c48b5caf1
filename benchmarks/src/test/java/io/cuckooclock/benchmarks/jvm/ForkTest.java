package io.cuckooclock.benchmarks.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.lang.ref.Reference;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForkTest {
  @Test
  void aForkMeasuresWhatItHolds() {
    List<double[]> answers =
        Fork.start(Holder.class, LiveHeap.JVM_OPTIONS, 10_000_000).answers(1, 1);

    assertThat(answers.get(0)[0]).isBetween(9_950_000.0, 10_050_000.0);
  }

  @Test
  void strayOutputShiftsNoAnswer() {
    try (Fork fork = script("wait stray answer wait stray answer")) {
      assertThat(fork.ask(1)).containsExactly(1);
      assertThat(fork.ask(1)).containsExactly(2);
    }
  }

  @Test
  void theJvmsOwnLogShiftsNoAnswer() {
    Fork fork = Fork.start(Script.class, List.of("-Xlog:class+load"), "answer", "answer");

    assertThat(fork.answers(2, 1)).containsExactly(new double[] {1}, new double[] {2});
  }

  @Test
  void aForkThatHasEndedCannotBeAsked() {
    try (Fork fork = script("stray exit")) {
      for (int question = 0; question < 2; question++) {
        assertThatIllegalStateException()
            .isThrownBy(() -> fork.ask(1))
            .withMessageContainingAll("status 3", "42");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          exit               | status 3 before it answered
          answer exit        | status 3
          stray              | status 0 before it answered
          linger throw       | no such step: throw
          answer answer wait | an answer too many
          two wait           | "1.0 2.0" instead of 1 figures
          garble wait        | "fast" instead of 1 figures
          """)
  void aFailedForkIsReportedWithItsLog(String steps, String fault) {
    assertThatIllegalStateException()
        .isThrownBy(() -> script("stray " + steps).answers(1, 1))
        .withMessageContainingAll(fault, "a warning", "42");
  }

  private static Fork script(String steps) {
    return Fork.start(Script.class, List.of(), (Object[]) steps.split(" "));
  }

  public static final class Script {
    private Script() {}

    public static void main(String[] steps) {
      int answers = 0;
      for (String step : steps) {
        switch (step) {
          case "stray" -> {
            System.err.println("a warning");
            System.out.print("7\n42");
            System.out.flush();
          }
          case "answer" -> Child.answer(++answers);
          case "two" -> Child.answer(1, 2);
          case "garble" -> System.out.println("\n" + Child.FRAME + "fast");
          case "wait" -> Child.awaitQuestion();
          case "linger" -> new Thread(Child::awaitQuestion).start();
          case "exit" -> System.exit(3);
          default -> throw new IllegalArgumentException("no such step: " + step);
        }
      }
    }
  }

  public static final class Holder {
    private Holder() {}

    public static void main(String[] args) {
      long before = LiveHeap.bytes();
      byte[] held = new byte[Integer.parseInt(args[0])];
      try {
        Child.answer((double) (LiveHeap.bytes() - before));
      } finally {
        Reference.reachabilityFence(held);
      }
    }
  }
}
