package io.cuckooclock.internal.stats;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** What became of a cache's loads. These count whether or not statistics are on. */
public final class LoadCounters {
  /** The counts at one moment, of any number of caches. */
  public record Figures(long inFlight, long refreshes, long failedRefreshes, long copyFailures) {
    static final Figures NONE = new Figures(0, 0, 0, 0);

    Figures plus(Figures other) {
      return new Figures(
          inFlight + other.inFlight,
          refreshes + other.refreshes,
          failedRefreshes + other.failedRefreshes,
          copyFailures + other.copyFailures);
    }
  }

  private static final int STRIPE_BITS = 4;

  /** Striped by the key's hash and not by thread, so that one exact read can rule a key out. */
  private final AtomicIntegerArray inFlight = new AtomicIntegerArray(1 << STRIPE_BITS);

  private final LongAdder refreshes = new LongAdder();
  private final LongAdder failedRefreshes = new LongAdder();
  private final LongAdder copyFailures = new LongAdder();

  LoadCounters() {}

  public void countStart(int hash) {
    inFlight.incrementAndGet(stripe(hash));
  }

  public void countEnd(int hash) {
    inFlight.decrementAndGet(stripe(hash));
  }

  /** False only if no key with this hash is being loaded. */
  public boolean mayBeInFlight(int hash) {
    return inFlight.get(stripe(hash)) != 0;
  }

  public void countRefresh() {
    refreshes.increment();
  }

  public void countFailedRefresh() {
    failedRefreshes.increment();
  }

  public void countCopyFailure() {
    copyFailures.increment();
  }

  Figures figures() {
    long running = IntStream.range(0, inFlight.length()).map(inFlight::get).sum();
    return new Figures(running, refreshes.sum(), failedRefreshes.sum(), copyFailures.sum());
  }

  private static int stripe(int hash) {
    return hash >>> (Integer.SIZE - STRIPE_BITS);
  }
}
