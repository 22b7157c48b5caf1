package io.cuckooclock.internal.stats;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * One stripe of a cache's statistics.
 *
 * <p>An atomic add costs as much as a whole hit, so a stripe has an owner, the only thread that
 * writes its first row, with plain adds. Other threads that hash to the stripe add atomically to a
 * second row. Both rows count, so the sums are exact. A dead owner's row passes to a guest.
 *
 * <p>Reading the clock costs several hits, so only a sample of calls is timed: the first few since
 * the statistics were cleared, and then one in 1,024, which stands for them all.
 */
public final class CounterStripe {
  /** What {@link #startRead} and {@link #startCall} return for an operation that is not timed. */
  public static final long UNTIMED = Long.MIN_VALUE;

  static final int HITS = 0;
  static final int MISSES = 1;
  static final int PUTS = 2;
  static final int REMOVALS = 3;
  static final int EVICTIONS = 4;

  // Each is the number of calls that the samples stand for, followed by their nanoseconds.
  static final int GET_TIMES = 5;
  static final int PUT_TIMES = 7;
  static final int REMOVE_TIMES = 9;
  static final int COUNTERS = 11;

  private static final int SAMPLE_BITS = 10;
  private static final int SAMPLE_MASK = (1 << SAMPLE_BITS) - 1;
  private static final int FIRST_CALLS = 16;

  /** The bit of a start time that marks one of the first calls, which stands for itself alone. */
  private static final long FIRST = 1;

  private static final long NOBODY = -1;
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(long[].class);

  /** The owner's row, then the guests'. */
  private final long[] rows = new long[2 * COUNTERS];

  /** An id, because holding the thread would hold its context class loader. */
  private volatile long ownerId = NOBODY;

  /**
   * The owner's id while no sample is due. Only the owner writes an id, so only it finds itself.
   */
  private long quickReaderId = NOBODY;

  // With the "after" fields, keeps other objects off the cache line that each hit writes. Sharing
  // it would halve the speed of two readers.
  @SuppressWarnings({"UnusedVariable", "MultiVariableDeclaration"})
  private long before1, before2, before3, before4;

  // The owner's quick reads. Plain fields in place of its row halve what counting costs a hit; the
  // volatile loads in every call on a cache keep the compiler from holding them back.
  private long quickHits;
  private long quickMisses;

  @SuppressWarnings({"UnusedVariable", "MultiVariableDeclaration"})
  private long after1, after2, after3, after4, after5, after6, after7;

  private @Nullable WeakReference<Thread> owner;

  private final Runnable onTimedRead;

  // Racy, as they only pace the sampling.
  private long ownerReads;
  private long guestReads;
  private long modifications;
  private long otherCalls;

  CounterStripe(Runnable onTimedRead) {
    this.onTimedRead = onTimedRead;
  }

  /** Whether this thread owns the stripe and no sample is due: all but a few of its reads. */
  public boolean allowsQuickRead() {
    return quickReaderId == Thread.currentThread().getId();
  }

  /** Only after {@link #allowsQuickRead}. */
  public void countQuickRead(boolean hit) {
    long count = hit ? ++quickHits : ++quickMisses;
    if ((count & SAMPLE_MASK) == 0) {
      quickReaderId = NOBODY;
    }
  }

  /** For a read that cannot be a quick one. */
  public long startRead() {
    if (!isOwner()) {
      return startIfSampled(++guestReads);
    }
    if (++ownerReads <= FIRST_CALLS) {
      return startSample() | FIRST;
    }
    quickReaderId = ownerId;
    return startSample() & ~FIRST;
  }

  /**
   * For any other call.
   *
   * @param modifies whether it is a removal or a replacement; these are paced apart, as they may be
   *     rare among puts
   */
  public long startCall(boolean modifies) {
    return startIfSampled(modifies ? ++modifications : ++otherCalls);
  }

  public void countRead(boolean hit, long start) {
    timeRead(start);
    add(hit ? HITS : MISSES, 1);
  }

  /** Ends the timing of a read that is counted later. */
  public void timeRead(long start) {
    if (start != UNTIMED) {
      endSample(GET_TIMES, start);
      onTimedRead.run();
    }
  }

  public void countPut(long start) {
    add(PUTS, 1);
    endSample(PUT_TIMES, start);
  }

  public void countRemoval(long start) {
    add(REMOVALS, 1);
    endSample(REMOVE_TIMES, start);
  }

  void countEviction() {
    add(EVICTIONS, 1);
  }

  /** Has the next calls timed as the first ones are. */
  void restartSampling() {
    ownerReads = 0;
    guestReads = 0;
    modifications = 0;
    otherCalls = 0;
    quickReaderId = NOBODY;
  }

  long sum(int counter) {
    long quick = counter == HITS ? quickHits : counter == MISSES ? quickMisses : 0;
    return quick
        + (long) SLOT.getOpaque(rows, counter)
        + (long) SLOT.getOpaque(rows, COUNTERS + counter);
  }

  private void add(int counter, long amount) {
    if (isOwner()) {
      SLOT.setOpaque(rows, counter, rows[counter] + amount);
    } else {
      var unused = (long) SLOT.getAndAdd(rows, COUNTERS + counter, amount);
    }
  }

  private boolean isOwner() {
    return ownerId == Thread.currentThread().getId();
  }

  /** Fibonacci hashing spreads the samples evenly, yet falls in step with no pattern of calls. */
  private long startIfSampled(long call) {
    if (call <= FIRST_CALLS) {
      return startSample() | FIRST;
    }
    boolean sampled = (call * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SAMPLE_BITS) == 0;
    return sampled ? startSample() & ~FIRST : UNTIMED;
  }

  private long startSample() {
    if (!isOwner()) {
      adoptIfOwnerless();
    }
    return System.nanoTime();
  }

  private void endSample(int times, long start) {
    if (start != UNTIMED) {
      long calls = (start & FIRST) != 0 ? 1 : 1 << SAMPLE_BITS;
      add(times + 1, calls * Math.max(1, System.nanoTime() - start));
      add(times, calls);
    }
  }

  /** Seeing that the owner has ended also makes its last plain adds visible. */
  private synchronized void adoptIfOwnerless() {
    Thread previous = owner == null ? null : owner.get();
    if (previous == null || !previous.isAlive()) {
      owner = new WeakReference<>(Thread.currentThread());
      ownerId = Thread.currentThread().getId();
    }
  }
}
