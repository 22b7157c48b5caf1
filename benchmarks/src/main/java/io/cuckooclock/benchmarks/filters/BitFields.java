package io.cuckooclock.benchmarks.filters;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Bits, read and written in fields of up to 56 at any offset. */
final class BitFields {
  private static final int WIDEST = 56;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] bytes;

  BitFields(long bits) {
    bytes = new byte[Math.toIntExact(bits / Byte.SIZE + Long.BYTES)];
  }

  /** The 64 bits that start with the byte in which this bit lies. */
  long word(long offset) {
    return (long) WORDS.get(bytes, (int) (offset >>> 3));
  }

  long get(long offset, int width) {
    return (word(offset) >>> (offset & 7)) & ((1L << width) - 1);
  }

  void set(long offset, int width, long value) {
    long change = (get(offset, width) ^ value) << (offset & 7);
    WORDS.set(bytes, (int) (offset >>> 3), word(offset) ^ change);
  }

  /** Copies a range of any length, which may overlap its target. */
  void move(long from, long to, int length) {
    for (int done = 0; done < length; done += WIDEST) {
      int width = Math.min(WIDEST, length - done);
      int offset = to < from ? done : length - done - width;
      set(to + offset, width, get(from + offset, width));
    }
  }
}
