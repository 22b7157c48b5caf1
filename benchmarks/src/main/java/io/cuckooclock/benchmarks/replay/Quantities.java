package io.cuckooclock.benchmarks.replay;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the sizes of caches from the command line. */
final class Quantities {
  private static final Pattern ENTRIES = Pattern.compile("[1-9]\\d{0,8}");
  private static final Pattern BYTES =
      Pattern.compile("(\\d{1,12}(?:\\.\\d{1,6})?) ?(?:([kmg])i?)?b?");

  private Quantities() {}

  /** A leading zero is refused, as it is what the commas of "10,000" leave. */
  static final class Entries implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      if (!ENTRIES.matcher(text.strip()).matches()) {
        throw new TypeConversionException(
            "'" + text + "' is not a number from 1 to 999999999; write a list such as 500,10000");
      }
      return Long.valueOf(text.strip());
    }
  }

  /** Units are powers of 1024, as in the settings. */
  static final class Bytes implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      Matcher matcher = BYTES.matcher(text.strip().toLowerCase(Locale.ROOT));
      if (matcher.matches()) {
        int power = matcher.group(2) == null ? 0 : 1 + "kmg".indexOf(matcher.group(2));
        long bytes =
            (long) (new BigDecimal(matcher.group(1)).doubleValue() * Math.pow(1024, power));
        if (bytes > 0) {
          return bytes;
        }
      }
      throw new TypeConversionException(
          "'" + text + "' is not a size; write a list such as 512KB,4MB,1.5GB");
    }
  }
}
