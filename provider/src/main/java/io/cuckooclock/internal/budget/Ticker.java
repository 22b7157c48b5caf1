package io.cuckooclock.internal.budget;

import java.util.function.LongSupplier;

/** A budget's time: nanoseconds from 0 that never go back and never wrap. */
public abstract sealed class Ticker {
  /** Just short of "never", so that an eternal entry outlasts any clock. */
  private static final long END_OF_TIME = Long.MAX_VALUE - 1;

  public static Ticker system() {
    return new SystemTicker();
  }

  /** Follows a source that may start anywhere, wrap around, or jump either way. */
  public static Ticker following(LongSupplier source) {
    return new SuppliedTicker(source);
  }

  /** May run a user's time source, so it is never called under a lock. */
  public abstract long now();

  private static final class SystemTicker extends Ticker {
    private final long origin = System.nanoTime();

    @Override
    public long now() {
      return System.nanoTime() - origin;
    }
  }

  /** Adds up the source's forward steps. A step back costs no time, and time goes on from there. */
  private static final class SuppliedTicker extends Ticker {
    private record Sample(long source, long elapsed) {}

    private final LongSupplier source;
    private volatile Sample last;

    SuppliedTicker(LongSupplier source) {
      this.source = source;
      this.last = new Sample(source.getAsLong(), 0);
    }

    @Override
    public long now() {
      while (true) {
        // In this order a slow thread's old reading is never mistaken for a step back.
        Sample before = last;
        long reading = source.getAsLong();
        long step = reading - before.source;
        if (step == 0) {
          return before.elapsed;
        }
        long elapsed = before.elapsed + Math.min(Math.max(step, 0), END_OF_TIME - before.elapsed);
        if (advance(before, new Sample(reading, elapsed))) {
          return elapsed;
        }
      }
    }

    @SuppressWarnings("ReferenceEquality") // An equal reading may still be a later one.
    private synchronized boolean advance(Sample expected, Sample next) {
      if (last != expected) {
        return false;
      }
      last = next;
      return true;
    }
  }
}
