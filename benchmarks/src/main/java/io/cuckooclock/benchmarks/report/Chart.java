package io.cuckooclock.benchmarks.report;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.style.AxesChartStyler;
import org.w3c.dom.Element;

/** A chart in the project's one style. Series take their colours in the order of first use. */
public abstract sealed class Chart permits BarChart, LineChart {
  static final int WIDTH = 900;
  static final int HEIGHT = 460;

  /** Starts with Okabe and Ito's colours, which colour-blind readers can tell apart. */
  private static final List<Integer> COLOURS =
      List.of(
          0xD55E00, 0x0072B2, 0x009E73, 0xCC79A7, 0x999999, 0xE69F00, 0x56B4E9, 0x000000, 0x7B3294,
          0x8C510A, 0xBCBD22, 0x01665E);

  private final String title;
  private final String xTitle;
  private final String yTitle;

  Chart(String title, String xTitle, String yTitle) {
    this.title = Table.printable(title);
    this.xTitle = Table.printable(xTitle);
    this.yTitle = Table.printable(yTitle);
  }

  /** Returns whether there is nothing to draw. */
  public abstract boolean isEmpty();

  abstract org.knowm.xchart.internal.chartpart.Chart<? extends AxesChartStyler, ?> plot();

  /** Writes PNG if the file's name ends in ".png", and otherwise SVG. */
  public final void write(Path file) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    var plot = plot();
    plot.setTitle(title);
    plot.setXAxisTitle(xTitle);
    plot.setYAxisTitle(yTitle);
    style(plot.getStyler());
    if (file.toString().endsWith(".png")) {
      ImageIO.write(BitmapEncoder.getBufferedImage(plot), "png", file.toFile());
      return;
    }
    SVGGraphics2D canvas = svgCanvas();
    plot.paint(canvas, WIDTH, HEIGHT);
    Element root = canvas.getRoot();
    root.setAttribute("viewBox", "0 0 " + WIDTH + " " + HEIGHT);
    var svg = new StringWriter();
    canvas.stream(root, svg, /* useCss= */ false, /* escaped= */ true);
    Files.writeString(file, svg.toString());
  }

  /** Labels an axis with 0.5, 20, 3k or 10M. */
  static String tickLabel(double value) {
    int thousands = (int) Math.max(0, Math.min(3, Math.log10(Math.abs(value)) / 3 + 1e-9));
    BigDecimal scaled = BigDecimal.valueOf(value).movePointLeft(3 * thousands);
    return scaled.round(new MathContext(5)).stripTrailingZeros().toPlainString()
        + List.of("", "k", "M", "G").get(thousands);
  }

  private static void style(AxesChartStyler style) {
    var font = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    style.setSeriesColors(COLOURS.stream().map(Color::new).toArray(Color[]::new));
    style.setChartBackgroundColor(Color.WHITE);
    style.setChartTitleFont(font.deriveFont(Font.BOLD, 15));
    style.setChartPadding(14);
    style.setLegendFont(font);
    style.setLegendBorderColor(Color.WHITE);

    style.setPlotBorderVisible(false);
    style.setPlotGridLinesColor(new Color(0xDDDDDD));
    style.setAxisTitleFont(font);
    style.setAxisTickLabelsFont(font);
    // Given a formatting function, XChart would space a logarithmic axis's ticks linearly.
    style.setLocale(Locale.ROOT).setDecimalPattern("#,##0.######");
    if (!style.isYAxisLogarithmic()) {
      style.setyAxisTickLabelsFormattingFunction(Chart::tickLabel);
    }
  }

  private static SVGGraphics2D svgCanvas() {
    try {
      var document = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument();
      var context = SVGGeneratorContext.createDefault(document);
      context.setComment(null);
      context.setPrecision(2);
      var canvas = new SVGGraphics2D(context, /* textAsShapes= */ false);
      canvas.setSVGCanvasSize(new Dimension(WIDTH, HEIGHT));
      return canvas;
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }
}
