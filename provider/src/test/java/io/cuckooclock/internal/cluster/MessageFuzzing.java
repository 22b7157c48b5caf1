package io.cuckooclock.internal.cluster;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays its seed, or with JAZZER_FUZZ=1 fuzzes the decoder for a minute. */
class MessageFuzzing {
  static Stream<byte[]> seeds() throws IOException {
    return Stream.of(MessageTest.sample());
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "1m")
  void decoder(byte[] input) {
    if (input != null) {
      MessageTest.acceptsOnlyWhatItWouldWrite(input);
    }
  }
}
