package io.cuckooclock.internal.budget;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.eviction.Evictor;
import io.cuckooclock.internal.eviction.Node;
import io.cuckooclock.internal.expiry.TimingWheel;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.TimedEntry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where each charged entry stands, and the sums that follow. Used under the budget's lock.
 *
 * <p>An entry is in the policy exactly while it is {@link #EVICTABLE}, and in its share's queue
 * exactly while it is {@link #OVERDUE}. It is in the wheel only while it is evictable or held, and
 * then always if its deadline is finite. Unless it is {@link #OUT}, its weight is in the sums.
 */
final class Ledger {
  static final int OUT = 0;
  static final int EVICTABLE = 1;
  static final int HELD = 2;
  static final int OVERDUE = 3;

  /** An entry has 16 bits for its cache's number. */
  private static final int MAX_SHARES = 1 << 16;

  final Evictor evictor;
  final TimingWheel wheel;

  private final List<@Nullable Share<?, ?>> shares = new ArrayList<>();
  private final BitSet numbersInUse = new BitSet();
  private final Set<Share<?, ?>> sharesWithOverdue = new LinkedHashSet<>();
  private long entries;
  private long weight;
  private long heldWeight;
  private long fixedBytes;
  private int openShares;

  Ledger(Evictor evictor, TimingWheel wheel) {
    this.evictor = evictor;
    this.wheel = wheel;
  }

  long entries() {
    return entries;
  }

  long weight() {
    return weight;
  }

  long heldWeight() {
    return heldWeight;
  }

  /** What the open caches cost when empty. */
  long fixedBytes() {
    return fixedBytes;
  }

  int openShares() {
    return openShares;
  }

  <K, V> Share<K, V> open(Tenant<K, V> tenant, String name, boolean adaptive, long emptyBytes) {
    int number = numbersInUse.nextClearBit(0);
    if (number == MAX_SHARES) {
      throw new IllegalArgumentException(
          "at most " + MAX_SHARES + " caches can share a budget; give this one a limit of its own");
    }
    var share = new Share<>(tenant, number, name, adaptive, emptyBytes);
    numbersInUse.set(number);
    if (number == shares.size()) {
      shares.add(share);
    } else {
      shares.set(number, share);
    }
    openShares++;
    fixedBytes += emptyBytes;
    return share;
  }

  void close(Share<?, ?> share) {
    share.closed = true;
    openShares--;
    fixedBytes -= share.fixedBytes;
    freeNumberIfUnused(share);
  }

  List<Tenant<?, ?>> tenants() {
    return shares.stream()
        .filter(Objects::nonNull)
        .<Tenant<?, ?>>map(share -> share.tenant)
        .toList();
  }

  Share<?, ?> shareOf(Node charged) {
    return requireNonNull(shares.get(charged.account()));
  }

  /** Charges an entry that is out, at the weight that it carries. */
  void enter(Share<?, ?> share, Entry<?, ?> entry, int state) {
    entry.setAccount(share.number);
    entry.setState(state);
    count(share, 1, entry.weight());
    if (state == EVICTABLE) {
      evictor.add(entry);
    } else {
      heldWeight += entry.weight();
    }
    startTimer(entry);
  }

  /** Uncharges the entry, wherever it stands. */
  void leave(Share<?, ?> share, Entry<?, ?> entry) {
    if (entry.state() != OUT) {
      detach(share, entry);
      strikeOut(share, entry);
    }
  }

  /** Uncharges the policy's victim, whose key the history keeps. */
  void evict(Share<?, ?> share, Entry<?, ?> victim) {
    evictor.evict(victim, share.keyHash(victim.hash));
    stopTimer(victim);
    strikeOut(share, victim);
  }

  /** Changes the weight of an evictable entry, which keeps its place in the policy. */
  void reweigh(Share<?, ?> share, Entry<?, ?> entry, int newWeight) {
    count(share, 0, newWeight - entry.weight());
    evictor.reweigh(entry, newWeight);
  }

  /** Takes note of a deadline that may have come forward. */
  void reschedule(Entry<?, ?> entry) {
    if (entry instanceof TimedEntry && (entry.state() == EVICTABLE || entry.state() == HELD)) {
      stopTimer(entry);
      startTimer(entry);
      if (entry.state() == EVICTABLE) {
        evictor.reschedule(entry);
      }
    }
  }

  /** Moves an expired entry, still charged, to its share's queue. */
  void setOverdue(Share<?, ?> share, Entry<?, ?> entry) {
    detach(share, entry);
    entry.setState(OVERDUE);
    share.overdue.add(entry);
    sharesWithOverdue.add(share);
  }

  /**
   * Lets a writer use the room of overdue entries before their events are out, so that it need not
   * evict live ones.
   *
   * @param bound the most that one share advances, as a stalled listener may never pay it back
   * @return whether any room was gained
   */
  boolean advanceOverdueRoom(long wanted, long bound) {
    if (sharesWithOverdue.isEmpty()) {
      return false;
    }
    for (Share<?, ?> share : sharesWithOverdue) {
      long room = Math.min(wanted, Math.min(share.overdue.weight(), bound) - share.advanced);
      if (room > 0) {
        share.advanced += room;
        count(share, 0, -room);
        return true;
      }
    }
    return false;
  }

  private void detach(Share<?, ?> share, Entry<?, ?> entry) {
    switch (entry.state()) {
      case EVICTABLE -> evictor.remove(entry);
      case HELD -> heldWeight -= entry.weight();
      default -> dequeueOverdue(share, entry);
    }
    stopTimer(entry);
  }

  private void dequeueOverdue(Share<?, ?> share, Entry<?, ?> entry) {
    share.overdue.remove(entry);
    long repaid = Math.min(share.advanced, entry.weight());
    share.advanced -= repaid;
    count(share, 0, repaid);
    if (share.overdue.isEmpty()) {
      sharesWithOverdue.remove(share);
    }
  }

  private void strikeOut(Share<?, ?> share, Entry<?, ?> entry) {
    entry.setState(OUT);
    count(share, -1, -entry.weight());
    freeNumberIfUnused(share);
  }

  private void count(Share<?, ?> share, int entryChange, long weightChange) {
    share.entries += entryChange;
    share.weight += weightChange;
    entries += entryChange;
    weight += weightChange;
  }

  /** A closed cache's claimed entries leave after it, and need its number until then. */
  private void freeNumberIfUnused(Share<?, ?> share) {
    if (share.closed && share.entries == 0) {
      shares.set(share.number, null);
      numbersInUse.clear(share.number);
    }
  }

  private void startTimer(Entry<?, ?> entry) {
    if (entry instanceof TimedEntry<?, ?> timed && timed.deadline() != TimedEntry.NEVER) {
      wheel.start(timed);
    }
  }

  private void stopTimer(Entry<?, ?> entry) {
    if (entry instanceof TimedEntry<?, ?> timed) {
      wheel.stop(timed);
    }
  }
}
