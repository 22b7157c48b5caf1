package io.cuckooclock.internal.copying;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.objects.Views;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.AbstractMap;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Date;
import java.util.DoubleSummaryStatistics;
import java.util.EnumSet;
import java.util.IntSummaryStatistics;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Copies the JDK's closed classes through their public methods. Subclasses are not matched. */
@SuppressWarnings({
  "JavaUtilDate",
  "JdkObsolete",
  "UnnecessaryStringBuilder"
}) // they are what applications cache
final class JdkCopiers {
  private JdkCopiers() {}

  static @Nullable TypeCopier of(Class<?> type, TypeCopiers copiers) {
    return switch (type.getName()) {
      case "java.util.Date" -> leaf(date -> new Date(((Date) date).getTime()));
      case "java.sql.Date", "java.sql.Time" -> leaf(date -> toTheMillisecond((Date) date));
      case "java.sql.Timestamp" -> timestamps(type);
      case "java.util.GregorianCalendar" -> leaf(calendar -> ((Calendar) calendar).clone());
      case "java.util.BitSet" -> leaf(bits -> BitSet.valueOf(((BitSet) bits).toLongArray()));
      case "java.util.RegularEnumSet", "java.util.JumboEnumSet" ->
          leaf(set -> ((EnumSet<?>) set).clone());
      case "java.lang.StringBuilder" -> leaf(text -> new StringBuilder((CharSequence) text));
      case "java.lang.StringBuffer" -> leaf(text -> new StringBuffer((CharSequence) text));
      case "java.nio.HeapByteBuffer",
          "java.nio.HeapByteBufferR",
          "java.nio.DirectByteBuffer",
          "java.nio.DirectByteBufferR" ->
          leaf(buffer -> buffer((ByteBuffer) buffer));
      case "java.util.concurrent.atomic.AtomicBoolean" ->
          leaf(atomic -> new AtomicBoolean(((AtomicBoolean) atomic).get()));
      case "java.util.concurrent.atomic.AtomicInteger" ->
          leaf(atomic -> new AtomicInteger(((AtomicInteger) atomic).get()));
      case "java.util.concurrent.atomic.AtomicLong" ->
          leaf(atomic -> new AtomicLong(((AtomicLong) atomic).get()));
      case "java.util.IntSummaryStatistics" ->
          summary(IntSummaryStatistics::new, IntSummaryStatistics::combine);
      case "java.util.LongSummaryStatistics" ->
          summary(LongSummaryStatistics::new, LongSummaryStatistics::combine);
      case "java.util.DoubleSummaryStatistics" ->
          summary(DoubleSummaryStatistics::new, DoubleSummaryStatistics::combine);
      case "java.util.Optional" ->
          new UnmodifiableCopier(
              optional -> new Object[] {((Optional<?>) optional).orElse(null)},
              parts -> Optional.ofNullable(parts[0]),
              Arrangement.SEQUENCE);
      case "java.util.KeyValueHolder" ->
          new UnmodifiableCopier(
              JdkCopiers::keyAndValue,
              parts -> Map.entry(requireNonNull(parts[0]), requireNonNull(parts[1])),
              Arrangement.IDENTITY_PAIRS);
      case "java.util.AbstractMap$SimpleImmutableEntry" ->
          new UnmodifiableCopier(
              JdkCopiers::keyAndValue,
              parts -> new AbstractMap.SimpleImmutableEntry<>(parts[0], parts[1]),
              Arrangement.IDENTITY_PAIRS);
      default -> {
        if (Views.isEntry(type)) {
          yield new MapEntryCopier();
        }
        TypeCopier unmodifiable = UnmodifiableCopier.of(type.getName());
        yield unmodifiable != null ? unmodifiable : CollectionCopier.of(type, copiers);
      }
    };
  }

  private static @Nullable Object[] keyAndValue(Object object) {
    Map.Entry<?, ?> entry = (Map.Entry<?, ?>) object;
    return new Object[] {entry.getKey(), entry.getValue()};
  }

  /** Setting the time drops the calendar that a date keeps once printed, which no one can weigh. */
  private static Date toTheMillisecond(Date original) {
    Date copy = (Date) original.clone();
    copy.setTime(original.getTime());
    return copy;
  }

  /** By reflection, so that applications need not have the {@code java.sql} module. */
  private static TypeCopier timestamps(Class<?> type) {
    try {
      Method getNanos = type.getMethod("getNanos");
      Method setNanos = type.getMethod("setNanos", int.class);
      return leaf(original -> toTheNanosecond((Date) original, getNanos, setNanos));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  @SuppressWarnings("UndefinedEquals") // both are timestamps
  private static Date toTheNanosecond(Date original, Method getNanos, Method setNanos) {
    Date copy = toTheMillisecond(original);
    try {
      if (!copy.equals(original)) {
        setNanos.invoke(copy, getNanos.invoke(original));
      }
      return copy;
    } catch (ReflectiveOperationException e) {
      throw CopyErrors.unchecked(e);
    }
  }

  @SuppressWarnings("unchecked") // the copier is chosen by the original's class
  private static <S> TypeCopier summary(Supplier<S> empty, BiConsumer<S, S> combine) {
    return leaf(
        original -> {
          S copy = empty.get();
          combine.accept(copy, (S) original);
          return copy;
        });
  }

  private static ByteBuffer buffer(ByteBuffer original) {
    int capacity = original.capacity();
    ByteBuffer filled =
        original.isDirect() ? ByteBuffer.allocateDirect(capacity) : ByteBuffer.allocate(capacity);
    filled.put(original.duplicate().clear());
    ByteBuffer copy = original.isReadOnly() ? filled.asReadOnlyBuffer() : filled;
    return copy.position(0)
        .limit(original.limit())
        .position(original.position())
        .order(original.order());
  }

  /** An entry that belongs to a map becomes one that stands alone. */
  private static final class MapEntryCopier extends TypeCopier {
    @Override
    @Nullable Object[] parts(Object original) {
      return keyAndValue(original);
    }

    @Override
    Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
      return new AbstractMap.SimpleEntry<>(parts[0], parts[1]);
    }

    @Override
    String step(int part) {
      return part == 0 ? ".key" : ".value";
    }
  }

  private static TypeCopier leaf(UnaryOperator<Object> copier) {
    return new LeafCopier() {
      @Override
      Object copy(Object original) {
        return copier.apply(original);
      }
    };
  }
}
