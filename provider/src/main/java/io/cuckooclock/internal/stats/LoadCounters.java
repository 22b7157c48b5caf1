package io.cuckooclock.internal.stats;

import java.util.concurrent.atomic.LongAdder;

/** What became of a cache's loads. These count whether or not statistics are on. */
public final class LoadCounters {
  /** The counts at one moment, of any number of caches. */
  public record Figures(long copyFailures) {
    static final Figures NONE = new Figures(0);

    Figures plus(Figures other) {
      return new Figures(copyFailures + other.copyFailures);
    }
  }

  private final LongAdder copyFailures = new LongAdder();

  LoadCounters() {}

  public void countCopyFailure() {
    copyFailures.increment();
  }

  Figures figures() {
    return new Figures(copyFailures.sum());
  }
}
