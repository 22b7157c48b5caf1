package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.Layout;
import io.cuckooclock.internal.objects.Views;
import java.io.File;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.Buffer;
import java.security.Key;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.CertificateEncodingException;
import java.security.cert.X509Certificate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the JDK's closed value classes refer to, as their public methods tell it. Only methods that
 * leave nothing uncharged in the object are called.
 */
final class ValueModels {
  private static final Layout LAYOUT = Layout.current();

  /** {@code BigInteger.valueOf} hands out constants up to this magnitude. */
  private static final int LARGEST_CONSTANT = 16;

  // The small objects in a parsed key and certificate.
  private static final int KEY_OBJECTS = 14;
  private static final int CERTIFICATE_OBJECTS = 140;

  private ValueModels() {}

  static @Nullable Scale of(Class<?> type) {
    return switch (type.getName()) {
      // Each refers only to what is shared, or to a cache that is empty until it is printed.
      case "java.util.Date",
          "java.sql.Timestamp",
          "java.time.ZoneRegion",
          "java.math.MathContext",
          "java.nio.file.attribute.FileTime",
          "java.util.RegularEnumSet" ->
          (object, tally) -> {};
      case "java.util.JumboEnumSet" -> (object, tally) -> enumSet((EnumSet<?>) object, tally);
      case "java.math.BigInteger" -> (object, tally) -> magnitude((BigInteger) object, tally);
      case "java.math.BigDecimal" -> (object, tally) -> decimal((BigDecimal) object, tally);
      case "java.time.LocalDateTime" ->
          (object, tally) -> dateAndTime((LocalDateTime) object, tally);
      case "java.time.OffsetTime" ->
          (object, tally) -> tally.add(((OffsetTime) object).toLocalTime());
      case "java.time.OffsetDateTime" ->
          (object, tally) -> tally.add(((OffsetDateTime) object).toLocalDateTime());
      case "java.time.ZonedDateTime" -> (object, tally) -> zoned((ZonedDateTime) object, tally);
      case "java.util.Optional" ->
          (object, tally) -> tally.add(((Optional<?>) object).orElse(null));
      case "java.util.concurrent.atomic.AtomicReference" ->
          (object, tally) -> tally.add(((AtomicReference<?>) object).get());
      case "java.util.AbstractMap$SimpleEntry",
          "java.util.AbstractMap$SimpleImmutableEntry",
          "java.util.KeyValueHolder",
          "jdk.internal.util.NullableKeyValueHolder" ->
          (object, tally) -> entry((Map.Entry<?, ?>) object, tally);
      case "java.lang.StringBuilder", "java.lang.StringBuffer" ->
          (object, tally) -> builder((CharSequence) object, tally);
      case "java.util.BitSet" -> (object, tally) -> words(((BitSet) object).size(), tally);
      case "java.nio.HeapByteBuffer",
          "java.nio.HeapByteBufferR",
          "java.nio.HeapCharBuffer",
          "java.nio.HeapShortBuffer",
          "java.nio.HeapIntBuffer",
          "java.nio.HeapLongBuffer",
          "java.nio.HeapFloatBuffer",
          "java.nio.HeapDoubleBuffer",
          "java.nio.DirectByteBuffer",
          "java.nio.DirectByteBufferR" ->
          (object, tally) -> buffer((Buffer) object, tally);
      case "java.net.URI" -> (object, tally) -> uri((URI) object, tally);
      case "java.io.File" -> (object, tally) -> tally.add(((File) object).getPath());
      case "sun.nio.fs.UnixPath", "sun.nio.fs.WindowsPath" -> ValueModels::path;
      case "java.util.regex.Pattern" -> (object, tally) -> pattern((Pattern) object, tally);
      case "java.lang.reflect.Proxy" ->
          (object, tally) -> tally.add(Proxy.getInvocationHandler(object));
      default -> ofFamily(type);
    };
  }

  private static @Nullable Scale ofFamily(Class<?> type) {
    if (Views.isEntry(type) && Views.hasKnownSource(type)) {
      return (object, tally) -> entry((Map.Entry<?, ?>) object, tally);
    } else if (!type.getName().startsWith("sun.security.")) {
      return null;
    } else if (X509Certificate.class.isAssignableFrom(type)) {
      return (object, tally) -> certificate((X509Certificate) object, tally);
    }
    return PublicKey.class.isAssignableFrom(type) || PrivateKey.class.isAssignableFrom(type)
        ? (object, tally) -> parsed(((Key) object).getEncoded(), KEY_OBJECTS, tally)
        : null;
  }

  private static void magnitude(BigInteger number, Tally tally) {
    int ints = (int) ((number.abs().bitLength() + Integer.SIZE - 1L) / Integer.SIZE);
    tally.charge(LAYOUT.arraySize(int.class, ints));
  }

  /** A decimal that holds its digits in a {@code long} makes a new {@code BigInteger} each time. */
  @SuppressWarnings("ReferenceEquality")
  private static void decimal(BigDecimal number, Tally tally) {
    BigInteger unscaled = number.unscaledValue();
    boolean constant =
        unscaled.bitLength() < Byte.SIZE && Math.abs(unscaled.intValue()) <= LARGEST_CONSTANT;
    if (!constant && unscaled == number.unscaledValue()) {
      tally.add(unscaled);
    }
  }

  private static void dateAndTime(LocalDateTime moment, Tally tally) {
    tally.add(moment.toLocalDate());
    tally.add(moment.toLocalTime());
  }

  private static void zoned(ZonedDateTime moment, Tally tally) {
    tally.add(moment.toLocalDateTime());
    tally.add(moment.getZone());
  }

  private static void entry(Map.Entry<?, ?> entry, Tally tally) {
    tally.add(entry.getKey());
    tally.add(entry.getValue());
  }

  private static void builder(CharSequence text, Tally tally) {
    int capacity =
        text instanceof StringBuilder builder
            ? builder.capacity()
            : ((StringBuffer) text).capacity();
    boolean latin1;
    try {
      latin1 = text.chars().allMatch(character -> character <= 0xFF);
    } catch (IndexOutOfBoundsException changedMeanwhile) {
      latin1 = false;
    }
    tally.charge(LAYOUT.textSize(capacity, latin1));
  }

  private static void enumSet(EnumSet<?> set, Tally tally) {
    words(set.size() + EnumSet.complementOf(set).size(), tally);
  }

  private static void words(int bits, Tally tally) {
    tally.charge(LAYOUT.arraySize(long.class, (int) ((bits + Long.SIZE - 1L) / Long.SIZE)));
  }

  /** A direct buffer's bytes are not on the heap, but nothing else would bound them. */
  private static void buffer(Buffer buffer, Tally tally) {
    if (buffer.hasArray()) {
      tally.add(buffer.array());
    } else {
      tally.charge(LAYOUT.arraySize(byte.class, buffer.capacity()));
    }
  }

  /** A path holds its name as bytes, and keeps the string that this asks for, so both count. */
  private static void path(Object path, Tally tally) {
    String name = path.toString();
    tally.add(name);
    tally.charge(LAYOUT.arraySize(byte.class, name.length()));
  }

  /** An estimate: a node for each character, and a table for each character class. */
  private static void pattern(Pattern pattern, Tally tally) {
    String source = pattern.pattern();
    long nodes = 4L + source.length();
    long classes = source.chars().filter(character -> character == '[').count();
    tally.add(source);
    tally.charge(nodes * LAYOUT.instanceSize(2, Integer.BYTES));
    tally.charge(classes * LAYOUT.arraySize(boolean.class, 256));
  }

  private static void certificate(X509Certificate certificate, Tally tally) {
    try {
      parsed(certificate.getEncoded(), CERTIFICATE_OBJECTS, tally);
    } catch (CertificateEncodingException unsigned) {
      parsed(null, CERTIFICATE_OBJECTS, tally);
    }
  }

  /**
   * An estimate for a key or a certificate. Serialization shows its encoding alone, but it holds
   * that about three times over, in a tree of small objects.
   */
  private static void parsed(byte @Nullable [] encoding, int objects, Tally tally) {
    tally.charge(objects * LAYOUT.instanceSize(1, Long.BYTES));
    tally.charge(encoding == null ? 0 : 3L * encoding.length);
  }

  private static void uri(URI uri, Tally tally) {
    tally.add(uri.toString());
    tally.add(uri.getScheme());
    tally.add(uri.getRawAuthority());
    tally.add(uri.getRawUserInfo());
    tally.add(uri.getHost());
    tally.add(uri.isOpaque() ? uri.getRawSchemeSpecificPart() : uri.getRawPath());
    tally.add(uri.getRawQuery());
    tally.add(uri.getRawFragment());
  }
}
