package io.cuckooclock.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartTest {
  @TempDir Path directory;

  @Test
  void writesSvgInWhichNamesStayText() throws IOException {
    Path file = directory.resolve("charts/lines.svg");
    var chart = new LineChart("<script>", "x", "y").logX().logY().dashed("limit");
    chart.add("ours", 10, 0).add("ours", 1000, 2).add("limit", 10, 3).write(file);

    assertThat(file).content().contains("<svg", "viewBox", "<path").doesNotContain("<script");
  }

  @Test
  void leavesTheTicksOfALogarithmicAxisToTheLibrary() {
    var style =
        new LineChart("Title", "x", "y")
            .logX()
            .add("a", 1e3, 1)
            .add("a", 1e5, 9)
            .plot()
            .getStyler();

    assertThat(style.isXAxisLogarithmic()).isTrue();
    assertThat(style.getxAxisTickLabelsFormattingFunction()).isNull();
  }

  @Test
  void writesPngWithAMissingBar() throws IOException {
    Path file = directory.resolve("bars.png");
    new BarChart("Title", "y").add("a", "get", 1).add("a", "put", 2).add("b", "get", 3).write(file);

    assertThat(ImageIO.read(file.toFile()).getWidth()).isEqualTo(Chart.WIDTH);
  }

  @ParameterizedTest
  @CsvSource({"0,0", "0.5,0.5", "999,999", "1000,1k", "2500,2.5k", "1e7,10M"})
  void shortensTickLabels(double value, String expected) {
    assertThat(Chart.tickLabel(value)).isEqualTo(expected);
  }
}
