package io.cuckooclock.benchmarks.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/**
 * Rows under a header, as text, Markdown or CSV. A cell is a number or text. For people, numbers
 * are rounded and grouped, and NaN is a dash; CSV keeps every digit, and leaves a dash out.
 */
public final class Table {
  private static final String ABSENT = "-";
  private static final Pattern FIGURE =
      Pattern.compile("-|[-+<>]? ?\\d[\\d,.]*( to [\\d,.]+| ?\\S{0,5})");
  private static final Pattern MARKDOWN_SYNTAX = Pattern.compile("[\\\\|*_`<\\[&~]");
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
  private static final Pattern FORMULA = Pattern.compile("[=@\\t\\r].*|[-+].*[^\\d.%].*");

  private final List<String> header;
  private final List<List<?>> rows = new ArrayList<>();

  public Table(String... header) {
    this(List.of(header));
  }

  public Table(List<String> header) {
    this.header = List.copyOf(header);
  }

  public Table add(Object... cells) {
    return addRow(Arrays.asList(cells));
  }

  public Table addRow(List<?> cells) {
    if (cells.size() != header.size()) {
      throw new IllegalArgumentException("The row " + cells + " does not fit under " + header);
    }
    rows.add(List.copyOf(cells));
    return this;
  }

  /** Returns the number to three significant digits, or to the unit if it has more. */
  public static String round(double number) {
    if (!Double.isFinite(number)) {
      return ABSENT;
    }
    if (number == 0 || Math.abs(number) >= 99.95) {
      return String.format(Locale.ROOT, "%,.0f", number);
    }
    BigDecimal rounded = new BigDecimal(number).round(new MathContext(3));
    return rounded.setScale(rounded.scale() + 3 - rounded.precision()).toPlainString();
  }

  /** Returns the number with a fixed count of decimals, for a cell that needs its own rounding. */
  public static String fixed(double number, int decimals) {
    String format = "%." + decimals + "f";
    return Double.isFinite(number) ? String.format(Locale.ROOT, format, number) : ABSENT;
  }

  /** Returns aligned columns for a terminal. */
  public String toText() {
    var text = new StringBuilder();
    String[] formats = new String[header.size()];
    for (int column = 0; column < formats.length; column++) {
      int width = Math.max(1, header.get(column).length());
      width = Math.max(width, cells(column).mapToInt(String::length).max().orElse(0));
      formats[column] = (holdsFigures(column) ? "%" : "%-") + width + "s";
    }
    for (List<?> row : headerAndRows()) {
      var line = new StringJoiner("  ");
      for (int column = 0; column < formats.length; column++) {
        line.add(formats[column].formatted(display(row.get(column))));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }

  public String toMarkdown() {
    var text = new StringBuilder(markdownRow(header));
    IntStream.range(0, header.size()).forEach(i -> text.append(holdsFigures(i) ? "|--:" : "|---"));
    text.append("|\n");
    rows.forEach(row -> text.append(markdownRow(row)));
    return text.toString();
  }

  public String toCsv() {
    var text = new StringBuilder();
    CSVFormat format = CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
    try (var printer = new CSVPrinter(text, format)) {
      for (List<?> row : headerAndRows()) {
        printer.printRecord(row.stream().map(Table::csvCell));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private List<List<?>> headerAndRows() {
    return Stream.concat(Stream.<List<?>>of(header), rows.stream()).toList();
  }

  private Stream<String> cells(int column) {
    return rows.stream().map(row -> display(row.get(column)));
  }

  private boolean holdsFigures(int column) {
    return cells(column).allMatch(cell -> cell.isEmpty() || FIGURE.matcher(cell).matches());
  }

  private static String markdownRow(List<?> row) {
    var line = new StringJoiner(" | ", "| ", " |\n");
    row.forEach(cell -> line.add(MARKDOWN_SYNTAX.matcher(display(cell)).replaceAll("\\\\$0")));
    return line.toString();
  }

  private static String display(Object cell) {
    if (cell instanceof Long || cell instanceof Integer) {
      return String.format(Locale.ROOT, "%,d", ((Number) cell).longValue());
    }
    return cell instanceof Double number ? round(number) : printable(cell.toString());
  }

  /** A name that a user chose must not steer a terminal, or break a row or an SVG file. */
  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  /** The apostrophe keeps a spreadsheet from running text as a formula. */
  private static Object csvCell(Object cell) {
    if (cell.equals(ABSENT) || (cell instanceof Double number && !Double.isFinite(number))) {
      return "";
    }
    return cell instanceof String text && FORMULA.matcher(text).matches() ? "'" + text : cell;
  }
}
