package io.cuckooclock.internal.budget;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.eviction.Evictor;
import io.cuckooclock.internal.table.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each cache's reserve out of the policy's reach. The budget's lock guards it.
 *
 * <p><b>The idea.</b> A new entry first joins a queue of its own cache, and only what overflows
 * that goes on to the policy. The queue takes one reserve's worth of new entries, so the newest
 * stay, however many dead ones came before them. An entry that was read goes round again, for which
 * the queue has as much room again: a ticket that was used cannot be told from a session that will
 * be, and must not push out the tickets that still wait.
 *
 * <p><b>Invariants.</b>
 *
 * <ul>
 *   <li>A cache that holds no more than its reserve loses no entry to the policy: one that the
 *       policy names is {@link #reclaim}ed instead.
 *   <li>The reserves that were set take at most half of the limit, the default ones a sixteenth,
 *       and the room for second rounds a quarter. An empty queue takes nothing.
 * </ul>
 */
final class Reserves {
  private static final int DEFAULT_PARTS = 16;
  private static final int SECOND_ROUND_PARTS = 4;
  private static final int MAX_STEPS = 16;

  private final Evictor evictor;
  private final List<@Nullable Account<?, ?>> accounts;
  private final boolean byDefault;

  private long sumOfSet;
  private int withDefault;
  private long defaultReserve;
  private double scale;
  private double queueFactor;
  private long sum;

  /** A cursor goes round the accounts until so many more have been found with a queue that fits. */
  private int unchecked;

  private int cursor;

  Reserves(Evictor evictor, List<@Nullable Account<?, ?>> accounts, boolean byDefault) {
    this.evictor = evictor;
    this.accounts = accounts;
    this.byDefault = byDefault;
  }

  /** The sum of the reserves that were set, before any scaling. */
  long sumOfSet() {
    return sumOfSet;
  }

  /** Counts an account in, with 1, or out, with -1. The caller then calls {@link #divide}. */
  void count(Account<?, ?> account, int change) {
    if (account.reserve == Account.DEFAULT_RESERVE) {
      withDefault += change;
    } else {
      sumOfSet += change * account.reserve;
    }
  }

  /** Works out each cache's part of the limit. A lone cache needs no reserve. */
  void divide(long limit, int caches) {
    defaultReserve = byDefault && caches > 1 ? limit / DEFAULT_PARTS / caches : 0;
    scale = caches > 1 ? Math.min(1, limit / 2.0 / Math.max(1, sumOfSet)) : 0;
    sum = withDefault * defaultReserve + (long) (scale * sumOfSet);
    queueFactor = 1 + Math.min(1, (double) limit / SECOND_ROUND_PARTS / Math.max(1, sum));
    unchecked = accounts.size();
  }

  /** The most that {@link #heldAgainst} can be. */
  long sum() {
    return sum;
  }

  long of(Account<?, ?> account) {
    if (account.closed) {
      return 0;
    }
    return account.reserve == Account.DEFAULT_RESERVE
        ? defaultReserve
        : (long) (scale * account.reserve);
  }

  /** What the other caches hold within their reserves. */
  long heldAgainst(Account<?, ?> writer) {
    long held = 0;
    for (Account<?, ?> account : accounts) {
      if (account != null && account != writer) {
        held += Math.min(account.weight - account.heldWeight, of(account));
      }
    }
    return held;
  }

  /** Whether the cache is so small that all it uses could be in its queue. */
  boolean isNearReserve(Account<?, ?> account) {
    return account.weight - account.heldWeight <= queueFactor * of(account);
  }

  /** Queues a new entry, unless it is larger than the reserve. Returns whether it did. */
  boolean offer(Account<?, ?> account, Entry<?, ?> entry) {
    if (entry.weight() > of(account)) {
      return false;
    }
    enqueue(account, entry, EntryState.RESERVED_NEW);
    if (!shorten(account)) {
      unchecked = accounts.size();
    }
    return true;
  }

  /**
   * Takes the policy's victim back into its cache's queue, if the cache is within its reserve, or
   * near it and the victim was read.
   */
  boolean reclaim(Account<?, ?> account, Entry<?, ?> victim) {
    if (sum == 0 || !isNearReserve(account)) {
      return false;
    }
    boolean used = evictor.wasUsed(victim);
    if (!used && account.weight - account.heldWeight > of(account)) {
      return false;
    }
    evictor.remove(victim);
    enqueue(account, victim, used ? EntryState.RESERVED_USED : EntryState.RESERVED_NEW);
    return true;
  }

  void remove(Account<?, ?> account, Entry<?, ?> entry) {
    account.reserved.remove(entry);
    if (entry.state() == EntryState.RESERVED_NEW) {
      account.newWeight -= entry.weight();
    }
  }

  void reweigh(Account<?, ?> account, Entry<?, ?> entry, int weight) {
    if (entry.state() == EntryState.RESERVED_NEW) {
      account.newWeight += weight - entry.weight();
    }
    account.reserved.reweigh(entry, weight);
    unchecked = accounts.size();
  }

  /** Takes a step towards queues that fit reserves which have shrunk, also those of idle caches. */
  void checkOneQueue() {
    if (unchecked > 0) {
      Account<?, ?> account = accounts.get(cursor);
      if (account == null || shorten(account)) {
        unchecked--;
        cursor = (cursor + 1) % accounts.size();
      }
    }
  }

  /**
   * For a policy that has nothing left to evict: hands it one entry, of the cache that is furthest
   * above its reserve. The writer's own reserve does not count against itself, and others' only
   * yield if the budget is over its limit even without the write.
   */
  void releaseOne(@Nullable Account<?, ?> writer, boolean overLimit) {
    Account<?, ?> chosen = null;
    long mostAbove = overLimit ? Long.MIN_VALUE : 0;
    for (Account<?, ?> account : accounts) {
      if (account != null && !account.reserved.isEmpty()) {
        long above = account.weight - account.heldWeight - (account == writer ? 0 : of(account));
        if (above > mostAbove) {
          mostAbove = above;
          chosen = account;
        }
      }
    }
    if (chosen != null) {
      release(chosen, (Entry<?, ?>) requireNonNull(chosen.reserved.head()));
    }
  }

  /** Moves idle entries on to the policy. Returns whether the queue fits after a few steps. */
  private boolean shorten(Account<?, ?> account) {
    long reserve = of(account);
    for (int step = 0;
        account.newWeight > reserve || account.reserved.weight() > queueFactor * reserve;
        step++) {
      if (step == MAX_STEPS) {
        return false;
      }
      var oldest = (Entry<?, ?>) requireNonNull(account.reserved.head());
      if (reserve > 0 && oldest.takeHit()) {
        remove(account, oldest);
        enqueue(account, oldest, EntryState.RESERVED_USED);
      } else {
        release(account, oldest);
      }
    }
    return true;
  }

  private void enqueue(Account<?, ?> account, Entry<?, ?> entry, int state) {
    entry.setState(state);
    account.reserved.add(entry);
    if (state == EntryState.RESERVED_NEW) {
      account.newWeight += entry.weight();
    }
  }

  private void release(Account<?, ?> account, Entry<?, ?> entry) {
    if (entry.state() == EntryState.RESERVED_USED) {
      entry.markHit(); // the policy has not seen its hits
    }
    remove(account, entry);
    entry.setState(EntryState.EVICTABLE);
    evictor.add(entry);
  }
}
