package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.Layout;
import io.cuckooclock.internal.objects.Views;
import java.io.File;
import java.lang.ref.Reference;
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
import java.time.Clock;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneRules;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the JDK's closed value classes refer to, as their public methods tell it. Only methods that
 * leave nothing uncharged in the object are called.
 */
final class ValueModels {
  private static final Layout LAYOUT = Layout.current();

  private static final long CONCURRENT_MAP = LAYOUT.instanceSize(ConcurrentHashMap.class);

  /** {@code BigInteger.valueOf} hands out constants up to this magnitude. */
  private static final int LARGEST_CONSTANT = 16;

  // The small objects in a parsed key and certificate.
  private static final int KEY_OBJECTS = 14;
  private static final int CERTIFICATE_OBJECTS = 140;

  private ValueModels() {}

  static @Nullable TypeSizer of(Class<?> type) {
    return switch (type.getName()) {
      // Each refers only to what is shared, or to a cache that is empty until it is printed.
      case "java.util.Date",
          "java.sql.Timestamp",
          "java.math.MathContext",
          "java.nio.file.attribute.FileTime",
          "java.util.RegularEnumSet" ->
          (object, walk) -> {};
      case "java.lang.ref.WeakReference", "java.lang.ref.PhantomReference" -> (object, walk) -> {};
      case "java.lang.ref.SoftReference" ->
          (object, walk) -> walk.add(((Reference<?>) object).get());
      case "java.lang.StackTraceElement" ->
          (object, walk) -> frame((StackTraceElement) object, walk);
      // An estimate of the two cursors that its first comparison leaves in it.
      case "java.text.RuleBasedCollator" ->
          (object, walk) -> walk.charge(20 * LAYOUT.instanceSize(4, 4));
      case "java.time.ZoneRegion" -> (object, walk) -> region((ZoneId) object, walk);
      case "java.time.ZoneOffset" -> (object, walk) -> offset((ZoneId) object, walk);
      case "java.time.zone.ZoneRules" -> (object, walk) -> rules((ZoneRules) object, walk);
      case "java.time.format.DateTimeFormatter" -> ValueModels::formatter;
      case "java.time.Clock$FixedClock" -> (object, walk) -> fixedClock((Clock) object, walk);
      case "java.time.Clock$SystemClock",
          "java.time.Clock$OffsetClock",
          "java.time.Clock$TickClock" ->
          (object, walk) -> walk.add(((Clock) object).getZone());
      case "java.util.JumboEnumSet" -> (object, walk) -> enumSet((EnumSet<?>) object, walk);
      case "java.math.BigInteger" -> (object, walk) -> magnitude((BigInteger) object, walk);
      case "java.math.BigDecimal" -> (object, walk) -> decimal((BigDecimal) object, walk);
      case "java.time.LocalDateTime" -> (object, walk) -> dateAndTime((LocalDateTime) object, walk);
      case "java.time.OffsetTime" ->
          (object, walk) -> walk.add(((OffsetTime) object).toLocalTime());
      case "java.time.OffsetDateTime" ->
          (object, walk) -> withOffset((OffsetDateTime) object, walk);
      case "java.time.ZonedDateTime" -> (object, walk) -> zoned((ZonedDateTime) object, walk);
      case "java.util.Optional" -> (object, walk) -> walk.add(((Optional<?>) object).orElse(null));
      case "java.util.concurrent.atomic.AtomicReference" ->
          (object, walk) -> walk.add(((AtomicReference<?>) object).get());
      case "java.util.AbstractMap$SimpleEntry",
          "java.util.AbstractMap$SimpleImmutableEntry",
          "java.util.KeyValueHolder",
          "jdk.internal.util.NullableKeyValueHolder" ->
          (object, walk) -> entry((Map.Entry<?, ?>) object, walk);
      case "java.lang.StringBuilder", "java.lang.StringBuffer" ->
          (object, walk) -> builder((CharSequence) object, walk);
      case "java.util.BitSet" -> (object, walk) -> words(((BitSet) object).size(), walk);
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
          (object, walk) -> buffer((Buffer) object, walk);
      case "java.net.URI" -> (object, walk) -> uri((URI) object, walk);
      case "java.io.File" -> (object, walk) -> walk.add(((File) object).getPath());
      case "sun.nio.fs.UnixPath", "sun.nio.fs.WindowsPath" -> ValueModels::path;
      case "java.util.regex.Pattern" -> (object, walk) -> pattern((Pattern) object, walk);
      case "java.lang.reflect.Proxy" ->
          (object, walk) -> walk.add(Proxy.getInvocationHandler(object));
      default -> ofFamily(type);
    };
  }

  private static @Nullable TypeSizer ofFamily(Class<?> type) {
    if (Views.isEntry(type) && Views.hasKnownSource(type)) {
      return (object, walk) -> entry((Map.Entry<?, ?>) object, walk);
    } else if (!type.getName().startsWith("sun.security.")) {
      return null;
    } else if (X509Certificate.class.isAssignableFrom(type)) {
      return (object, walk) -> certificate((X509Certificate) object, walk);
    }
    return PublicKey.class.isAssignableFrom(type) || PrivateKey.class.isAssignableFrom(type)
        ? (object, walk) -> parsed(((Key) object).getEncoded(), KEY_OBJECTS, walk)
        : null;
  }

  private static void magnitude(BigInteger number, SizeWalk walk) {
    int ints = (int) ((number.abs().bitLength() + Integer.SIZE - 1L) / Integer.SIZE);
    walk.charge(LAYOUT.arraySize(int.class, ints));
  }

  /** A decimal that holds its digits in a {@code long} makes a new {@code BigInteger} each time. */
  @SuppressWarnings("ReferenceEquality")
  private static void decimal(BigDecimal number, SizeWalk walk) {
    BigInteger unscaled = number.unscaledValue();
    boolean constant =
        unscaled.bitLength() < Byte.SIZE && Math.abs(unscaled.intValue()) <= LARGEST_CONSTANT;
    if (!constant && unscaled == number.unscaledValue()) {
      walk.add(unscaled);
    }
  }

  private static void dateAndTime(LocalDateTime moment, SizeWalk walk) {
    walk.add(moment.toLocalDate());
    walk.add(moment.toLocalTime());
  }

  private static void withOffset(OffsetDateTime moment, SizeWalk walk) {
    walk.add(moment.toLocalDateTime());
    walk.add(moment.getOffset());
  }

  private static void zoned(ZonedDateTime moment, SizeWalk walk) {
    walk.add(moment.toLocalDateTime());
    walk.add(moment.getZone());
  }

  /** A zone such as "UTC" or "GMT+2" may get new rules each time. A provider keeps all others. */
  @SuppressWarnings({"ReferenceEquality", "StringEquality"})
  private static void region(ZoneId zone, SizeWalk walk) {
    String id = zone.getId();
    if (id.startsWith("UT") || id.startsWith("GMT")) {
      walk.add(zone.getRules());
    }
    if (id != id.intern()) { // it keeps the very string that it was parsed from
      walk.addName(id);
    }
  }

  /** After JDK 17, an offset keeps the rules that its first use makes. */
  private static void offset(ZoneId offset, SizeWalk walk) {
    walk.add(offset.getId());
    if (Runtime.version().feature() > 17) {
      walk.add(offset.getRules());
    }
  }

  /** An estimate: each transition is kept as a second, two local times and an offset. */
  private static void rules(ZoneRules rules, SizeWalk walk) {
    walk.charge(CONCURRENT_MAP + LAYOUT.arraySize(Object.class, 1));
    if (!rules.isFixedOffset()) {
      walk.charge(rules.getTransitions().size() * (Long.BYTES + 4 * LAYOUT.instanceSize(2, 0)));
    }
  }

  /** An estimate from its description, which has a word for each field. */
  private static void formatter(Object formatter, SizeWalk walk) {
    walk.charge(2 * LAYOUT.instanceSize(2, 0) + 2L * formatter.toString().length());
  }

  private static void frame(StackTraceElement frame, SizeWalk walk) {
    walk.addName(frame.getClassName());
    walk.addName(frame.getMethodName());
    walk.addName(frame.getFileName());
  }

  private static void fixedClock(Clock clock, SizeWalk walk) {
    walk.add(clock.instant());
    walk.add(clock.getZone());
  }

  private static void entry(Map.Entry<?, ?> entry, SizeWalk walk) {
    walk.addName(entry.getKey());
    walk.add(entry.getValue());
  }

  private static void builder(CharSequence text, SizeWalk walk) {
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
    walk.charge(LAYOUT.textSize(capacity, latin1));
  }

  private static void enumSet(EnumSet<?> set, SizeWalk walk) {
    words(set.size() + EnumSet.complementOf(set).size(), walk);
  }

  private static void words(int bits, SizeWalk walk) {
    walk.charge(LAYOUT.arraySize(long.class, (int) ((bits + Long.SIZE - 1L) / Long.SIZE)));
  }

  /** A direct buffer's bytes are not on the heap, but nothing else would bound them. */
  private static void buffer(Buffer buffer, SizeWalk walk) {
    if (buffer.hasArray()) {
      walk.add(buffer.array());
    } else {
      walk.charge(LAYOUT.arraySize(byte.class, buffer.capacity()));
    }
  }

  /** A path holds its name as bytes, and keeps the string that this asks for, so both count. */
  private static void path(Object path, SizeWalk walk) {
    String name = path.toString();
    walk.add(name);
    walk.charge(LAYOUT.arraySize(byte.class, name.length()));
  }

  /** An estimate: a node for each character, and a table for each character class. */
  private static void pattern(Pattern pattern, SizeWalk walk) {
    String source = pattern.pattern();
    long nodes = 4L + source.length();
    long classes = source.chars().filter(character -> character == '[').count();
    walk.add(source);
    walk.charge(nodes * LAYOUT.instanceSize(2, Integer.BYTES));
    walk.charge(classes * LAYOUT.arraySize(boolean.class, 256));
  }

  private static void certificate(X509Certificate certificate, SizeWalk walk) {
    try {
      parsed(certificate.getEncoded(), CERTIFICATE_OBJECTS, walk);
    } catch (CertificateEncodingException unsigned) {
      parsed(null, CERTIFICATE_OBJECTS, walk);
    }
  }

  /**
   * An estimate for a key or a certificate. Serialization shows its encoding alone, but it holds
   * that about three times over, in a tree of small objects.
   */
  private static void parsed(byte @Nullable [] encoding, int objects, SizeWalk walk) {
    walk.charge(objects * LAYOUT.instanceSize(1, Long.BYTES));
    walk.charge(encoding == null ? 0 : 3L * encoding.length);
  }

  private static void uri(URI uri, SizeWalk walk) {
    walk.add(uri.toString());
    walk.add(uri.getScheme());
    walk.add(uri.getRawAuthority());
    walk.add(uri.getRawUserInfo());
    walk.add(uri.getHost());
    walk.add(uri.isOpaque() ? uri.getRawSchemeSpecificPart() : uri.getRawPath());
    walk.add(uri.getRawQuery());
    walk.add(uri.getRawFragment());
  }
}
