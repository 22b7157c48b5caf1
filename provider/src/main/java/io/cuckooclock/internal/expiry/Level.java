package io.cuckooclock.internal.expiry;

import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One level of the wheel: a window of equally wide slots that begins at the wheel's cursor. A slot
 * exists only while it has timers, and masks say which do.
 */
final class Level {
  /**
   * Slots widen 128-fold from level to level. A timer then cascades a third less often than with
   * 32-fold; wider levels gain nothing more, and cost each budget memory.
   */
  private static final int WIDENING_BITS = 7;

  /** A level spans two slots of the one above. */
  static final int SLOTS = 2 << WIDENING_BITS;

  private static final int MASKS = SLOTS / Long.SIZE;

  private final @Nullable Slot[] slots = new Slot[SLOTS];
  private final long[] occupied = new long[MASKS];
  private final int depth;
  private long firstStart = Long.MAX_VALUE;

  Level(int depth) {
    this.depth = depth;
  }

  /** The heap that a level holds beside its slots. */
  static long bytes(ToLongFunction<Class<?>> instanceBytes, TimingWheel.ArrayBytes arrayBytes) {
    return instanceBytes.applyAsLong(Level.class)
        + arrayBytes.of(Slot.class, SLOTS)
        + arrayBytes.of(long.class, MASKS);
  }

  /** The finest level whose window has the tick, which is not before the cursor. */
  static int depthFor(long tick, long cursor) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros((tick - cursor) / SLOTS);
    int depth = (bits + WIDENING_BITS - 1) / WIDENING_BITS;
    int shift = depth * WIDENING_BITS;
    return (tick >> shift) - (cursor >> shift) < SLOTS ? depth : depth + 1;
  }

  boolean isEmpty() {
    return firstStart == Long.MAX_VALUE;
  }

  @Nullable Slot slotAt(long tick) {
    return slots[indexOf(tick)];
  }

  Slot open(long tick) {
    var slot = new Slot(depth, indexOf(tick));
    slots[slot.index] = slot;
    occupied[slot.index / Long.SIZE] |= 1L << (slot.index % Long.SIZE);
    firstStart = Math.min(firstStart, tick >> shift() << shift());
    return slot;
  }

  void close(Slot slot) {
    slots[slot.index] = null;
    occupied[slot.index / Long.SIZE] &= ~(1L << (slot.index % Long.SIZE));
    if (slot.index == indexOf(firstStart)) {
      int gap = gapAfter(slot.index);
      firstStart = gap < 0 ? Long.MAX_VALUE : firstStart + ((long) gap << shift());
    }
  }

  /** The tick at which the first occupied slot begins. The level must not be empty. */
  long firstStart() {
    return firstStart;
  }

  /**
   * The tick from which the slot that has this tick can be drained: at the finest level once it has
   * elapsed, and at the others as soon as it lies within the window of the level below.
   */
  long drainableFrom(long tick) {
    return depth == 0 ? tick + 1 : ((tick >> shift()) - 1) << shift();
  }

  /** How many slots on from this empty one the next occupied one is; -1 if there is none. */
  private int gapAfter(int index) {
    int mask = index / Long.SIZE;
    long ahead = occupied[mask] & (-1L << (index % Long.SIZE));
    for (int seen = 0; ahead == 0; seen++) {
      if (seen == MASKS) {
        return -1;
      }
      mask = (mask + 1) % MASKS;
      ahead = occupied[mask];
    }
    return (mask * Long.SIZE + Long.numberOfTrailingZeros(ahead) - index) & (SLOTS - 1);
  }

  private int indexOf(long tick) {
    return (int) (tick >> shift()) & (SLOTS - 1);
  }

  private int shift() {
    return depth * WIDENING_BITS;
  }
}
