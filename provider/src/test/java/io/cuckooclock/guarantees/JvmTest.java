package io.cuckooclock.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class JvmTest {
  @Test
  void theJvmsOwnLinesAreNoPartOfTheAnswer() throws Exception {
    assertThat(run("-Danswer=42")).isEqualTo("42");
  }

  @Test
  void aProgramThatThrowsFailsWithAllThatWasPrinted() {
    assertThatThrownBy(() -> run("-Danswer=none"))
        .hasMessageContainingAll("NumberFormatException", "[gc]");
  }

  public static void main(String[] args) {
    System.out.print(Integer.parseInt(System.getProperty("answer")));
  }

  private static String run(String property) throws Exception {
    return Jvm.run(Jvm.THIS_JDK, JvmTest.class, Duration.ofMinutes(5), "-Xlog:gc", property);
  }
}
