package io.cuckooclock.support;

import static io.cuckooclock.support.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChildJvmTest {
  private ChildJvm child;

  static final class Echo {
    public static void main(String[] args) throws Exception {
      ChildJvm.serve(
          question -> {
            switch (question) {
              case "collect" -> System.gc();
              case "mumble" -> System.out.print("half a line");
              case "interject" -> System.out.println("<<<7: unasked>>>");
              case "throw" -> throw new IOException("no such row");
              case "fail at exit" ->
                  Runtime.getRuntime()
                      .addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(3)));
              default -> {}
            }
            return question;
          });
    }
  }

  @BeforeEach
  void start() throws IOException {
    child =
        new ChildJvm(
            "-Xlog:gc", "-cp", System.getProperty("java.class.path"), Echo.class.getName());
  }

  @AfterEach
  void end() {
    child.close();
  }

  @Test
  void strayOutputShiftsNoAnswer() throws Exception {
    for (String question : new String[] {"first", "collect", "mumble", "", "thé >>> last"}) {
      assertThat(child.ask(question)).isEqualTo(question);
    }
    child.finish();

    assertThat(child.log()).contains("Using Serial", "Pause Full", "half a line");
  }

  @Test
  void anAnswerOutOfTurnFailsWithTheLogAndIsNotTakenForALaterOne() {
    assertThatIllegalStateException()
        .isThrownBy(() -> eventually(() -> child.ask("interject")))
        .withMessageContainingAll("answered \"interject\" with <<<7: unasked>>>", "Using Serial");
    assertThatIllegalStateException()
        .isThrownBy(() -> child.ask("next"))
        .withMessageStartingWith("Earlier, the child JVM answered \"interject\"");
  }

  @Test
  void aChildThatThrowsFailsWithItsStackTrace() {
    assertThatIllegalStateException()
        .isThrownBy(() -> eventually(() -> child.ask("throw")))
        .withMessageContainingAll("ended before it answered \"throw\"", "no such row");
  }

  @Test
  void aChildThatExitsBadlyFailsToFinish() {
    child.ask("fail at exit");

    assertThatIllegalStateException()
        .isThrownBy(child::finish)
        .withMessageContaining("exited with status 3");
  }
}
