package io.cuckooclock.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
  private final Table table =
      new Table("Name", "Count", "Rate").add("a|b", 12_000L, 1.23456).add("=c,d", 7, Double.NaN);

  @Test
  void alignsFiguresOnTheRight() {
    assertThat(table.toText())
        .isEqualTo(
            """
            Name   Count  Rate
            a|b   12,000  1.23
            =c,d       7     -
            """);
  }

  @Test
  void keepsTextAsTextInMarkdown() {
    assertThat(table.toMarkdown())
        .isEqualTo(
            """
            | Name | Count | Rate |
            |---|--:|--:|
            | a\\|b | 12,000 | 1.23 |
            | =c,d | 7 | - |
            """);
  }

  @Test
  void keepsEveryDigitAndNoFormulaInCsv() {
    assertThat(table.toCsv()).isEqualTo("Name,Count,Rate\na|b,12000,1.23456\n\"'=c,d\",7,\n");
  }

  @ParameterizedTest
  @CsvSource({"0,0", "0.061234,0.0612", "2,2.00", "9.999,10.0", "99.96,100", "1234.5,'1,235'"})
  void roundsToThreeDigits(double number, String expected) {
    assertThat(Table.round(number)).isEqualTo(expected);
  }

  @Test
  void refusesARowOfTheWrongLength() {
    assertThatIllegalArgumentException().isThrownBy(() -> table.add("short"));
  }
}
