package io.cuckooclock.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.budget.Limit;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AmountsTest {
  @ParameterizedTest
  @CsvSource({
    "8192, 8192",
    "1_000_000, 1000000",
    "'64,000,000', 64000000",
    "64 000 000 bytes, 64000000",
    "9000 bytes, 9000",
    "16k, 16384",
    "16KiB, 16384",
    "64mb, 67108864",
    "64  MB, 67108864",
    "64Mi, 67108864",
    ".5M, 524288",
    "1.5g, 1610612736",
    "1TB, 1099511627776"
  })
  void sizes(String text, long bytes) {
    assertThat(Amounts.bytes(text)).isEqualTo(bytes);
  }

  @Test
  void aPercentageIsOfTheMaximumHeap() {
    assertThat(Amounts.bytes("12.5 %")).isEqualTo(Runtime.getRuntime().maxMemory() / 8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"10000", "10_000", "10,000", "10 000", "10'000", "+10000"})
  void counts(String text) {
    assertThat(Amounts.count(text)).isEqualTo(10_000);
  }

  @ParameterizedTest
  @CsvSource({
    "0s, PT0S",
    "500ms, PT0.5S",
    "30s, PT30S",
    "10m, PT10M",
    "10 Minutes, PT10M",
    "1.5h, PT90M",
    "1h 30m, PT90M",
    "1h30m, PT90M",
    "1d, PT24H",
    "pt0.25s, PT0.25S",
    "P2DT1H, PT49H"
  })
  void durations(String text, Duration duration) {
    assertThat(Amounts.lifetime(text)).isEqualTo(duration);
  }

  @ParameterizedTest
  @CsvSource({
    "-5, -5 bytes",
    "1, 1 byte",
    "1023, 1023 bytes",
    "1024, 1 KB",
    "67108864, 64 MB",
    "1610612736, 1.5 GB",
    "9223372036854775807, 8 EB"
  })
  void sizesAsPeopleReadThem(long bytes, String text) {
    assertThat(Limit.describeBytes(bytes)).isEqualTo(text);
  }
}
