package io.cuckooclock.internal.invalidation;

import com.code_intelligence.jazzer.junit.FuzzTest;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Runs only on request, as Jazzer instruments the JVM that all tests share. */
@EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
class MessageFuzzTest {
  @FuzzTest(maxDuration = "1m")
  void decoder(byte[] input) {
    MessageTest.acceptsOnlyWhatItWouldWrite(input);
  }
}
