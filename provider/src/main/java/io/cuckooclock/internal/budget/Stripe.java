package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.table.Entry;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One batch of new entries in the {@link WriteBuffer}. Writers add to it under its monitor until it
 * is sealed; from then on it belongs to the holder of the budget's lock.
 */
final class Stripe {
  static final int LENGTH = 32;

  private final Entry<?, ?>[] entries = new Entry<?, ?>[LENGTH];
  private final long earliestDeadline;
  private long room;
  private int added;
  private int taken;

  Stripe(long room, long earliestDeadline) {
    this.room = room;
    this.earliestDeadline = earliestDeadline;
  }

  /** For the owner of an entry that is not charged. */
  synchronized boolean offer(Account<?, ?> account, Entry<?, ?> entry, int weight) {
    // Closing an account seals all stripes, so any that is open has seen it closed.
    if (added == LENGTH || weight > room || entry.deadline() < earliestDeadline || account.closed) {
      return false;
    }
    entry.setWeight(weight);
    entry.setAccount(account.number);
    entries[added++] = entry;
    room -= weight;
    return true;
  }

  synchronized boolean contains(Entry<?, ?> entry) {
    return Arrays.asList(entries).subList(taken, added).contains(entry);
  }

  /** For an entry that it {@link #contains}. */
  synchronized void remove(Entry<?, ?> entry) {
    int index = Arrays.asList(entries).subList(0, added).lastIndexOf(entry);
    System.arraycopy(entries, index + 1, entries, index, --added - index);
  }

  synchronized void forEachWeight(Account<?, ?> account, IntConsumer action) {
    for (int i = taken; i < added; i++) {
      if (entries[i].account() == account.number) {
        action.accept(entries[i].weight());
      }
    }
  }

  synchronized void seal() {
    room = -1;
  }

  @Nullable Entry<?, ?> first() {
    return taken == added ? null : entries[taken];
  }

  void removeFirst() {
    taken++;
  }
}
