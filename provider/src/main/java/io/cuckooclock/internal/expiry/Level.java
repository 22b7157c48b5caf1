package io.cuckooclock.internal.expiry;

import org.jspecify.annotations.Nullable;

/**
 * One level of the wheel: a window of 64 equally wide slots that begins at the wheel's cursor. A
 * slot exists only while it has timers, and a mask says which do.
 */
final class Level {
  static final int SLOTS = Long.SIZE;

  /** Slots widen 32-fold from level to level, so a level spans two slots of the one above. */
  private static final int WIDENING_BITS = 5;

  private final @Nullable Slot[] slots = new Slot[SLOTS];
  private final int depth;
  private long occupied;

  Level(int depth) {
    this.depth = depth;
  }

  /** The finest level whose window has the tick, which is not before the cursor. */
  static int depthFor(long tick, long cursor) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros((tick - cursor) / SLOTS);
    int depth = (bits + WIDENING_BITS - 1) / WIDENING_BITS;
    int shift = depth * WIDENING_BITS;
    return (tick >> shift) - (cursor >> shift) < SLOTS ? depth : depth + 1;
  }

  boolean isEmpty() {
    return occupied == 0;
  }

  @Nullable Slot slotAt(long tick) {
    return slots[indexOf(tick)];
  }

  Slot open(long tick) {
    var slot = new Slot(depth, indexOf(tick));
    slots[slot.index] = slot;
    occupied |= 1L << slot.index;
    return slot;
  }

  void close(Slot slot) {
    slots[slot.index] = null;
    occupied &= ~(1L << slot.index);
  }

  /** The tick at which the first occupied slot begins. The level must not be empty. */
  long firstStart(long cursor) {
    int gap = Long.numberOfTrailingZeros(Long.rotateRight(occupied, indexOf(cursor)));
    return ((cursor >> shift()) + gap) << shift();
  }

  /**
   * The tick from which the slot that has this tick can be drained: at the finest level once it has
   * elapsed, and at the others as soon as it lies within the window of the level below.
   */
  long drainableFrom(long tick) {
    return depth == 0 ? tick + 1 : ((tick >> shift()) - 1) << shift();
  }

  private int indexOf(long tick) {
    return (int) (tick >> shift()) & (SLOTS - 1);
  }

  private int shift() {
    return depth * WIDENING_BITS;
  }
}
