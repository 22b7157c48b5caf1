package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.Layout;

/** Weighs the commonest objects that refer to no others, with no look-up and no allocation. */
final class Leaves {
  static final long NOT_A_LEAF = -1;

  private static final Layout LAYOUT = Layout.current();
  private static final long STRING = LAYOUT.instanceSize(String.class);
  private static final long WIDE_BOX = LAYOUT.instanceSize(0, Long.BYTES);
  private static final long NARROW_BOX = LAYOUT.instanceSize(0, Integer.BYTES);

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

  /** Returns whether {@link #weigh} knows the object, without reading through a string. */
  static boolean isLeaf(Object object) {
    return object instanceof String || weigh(object) != NOT_A_LEAF;
  }

  private static boolean isSmall(long number) {
    return number == (byte) number;
  }

  static boolean isLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }
}
