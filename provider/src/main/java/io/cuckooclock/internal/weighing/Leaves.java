package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.Layout;

/** Weighs the commonest objects that refer to no others, with no look-up. */
final class Leaves {
  static final long NOT_A_LEAF = -1;

  private static final Layout LAYOUT = Layout.current();
  private static final long STRING = LAYOUT.instanceSize(String.class);
  private static final long WIDE_BOX = LAYOUT.instanceSize(0, Long.BYTES);
  private static final long NARROW_BOX = LAYOUT.instanceSize(0, Integer.BYTES);

  private static final int LONGEST_SCANNED = 32;

  private Leaves() {}

  /** Returns the bytes of a string, a box or a byte array: 0 for a box that the JDK caches. */
  @SuppressWarnings({"ReferenceEquality", "BoxedPrimitiveEquality"}) // cached means identical
  static long weigh(Object object) {
    if (object instanceof String text) {
      return STRING + LAYOUT.textSize(text.length(), isLatin1(text));
    } else if (object instanceof Long box) {
      return isSmall(box) && box == Long.valueOf(box.longValue()) ? 0 : WIDE_BOX;
    } else if (object instanceof Integer box) {
      return isSmall(box) && box == Integer.valueOf(box.intValue()) ? 0 : NARROW_BOX;
    } else if (object instanceof byte[] bytes) {
      return LAYOUT.arraySize(byte.class, bytes.length);
    } else if (object instanceof Double) {
      return WIDE_BOX;
    } else if (object instanceof Boolean box) {
      return box == Boolean.valueOf(box.booleanValue()) ? 0 : NARROW_BOX;
    } else if (object instanceof Short box) {
      return isSmall(box) && box == Short.valueOf(box.shortValue()) ? 0 : NARROW_BOX;
    } else if (object instanceof Character box) {
      return isSmall(box) && box == Character.valueOf(box.charValue()) ? 0 : NARROW_BOX;
    } else if (object instanceof Byte box) {
      return box == Byte.valueOf(box.byteValue()) ? 0 : NARROW_BOX;
    }
    return NOT_A_LEAF;
  }

  private static boolean isSmall(long number) {
    return number == (byte) number;
  }

  private static boolean isLatin1(String text) {
    int length = text.length();
    if (length > LONGEST_SCANNED && Encodings.DIFFER) {
      return Encodings.kindOf(text) == Encodings.LATIN1;
    }
    for (int i = 0; i < length; i++) {
      if (text.charAt(i) >>> Byte.SIZE != 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * The JDK has a spliterator class for each encoding, which tells a string's in constant time. On
   * one that does not, strings are read through.
   */
  private static final class Encodings {
    static final Class<?> LATIN1 = kindOf("a");
    static final boolean DIFFER = LATIN1 != kindOf("Ω");

    static Class<?> kindOf(String text) {
      return text.chars().spliterator().getClass();
    }
  }
}
