package io.cuckooclock.internal.budget;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.TimedEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Checks a quiescent budget's books against the entries that are really in the tables. */
public final class Audit {
  private Audit() {}

  /** Charges the entries that wait in the write buffer, which may evict others. */
  public static void settle(Budget budget) {
    budget.lock();
    budget.unlock();
  }

  /** Checks each account, and the whole budget if these are all its accounts. */
  public static void check(Budget budget, Map<Account<?, ?>, List<Entry<?, ?>>> tables) {
    budget.lock();
    try {
      tables.forEach((account, entries) -> checkShare(budget, account.share, entries));
      if (tables.size() == budget.ledger.openShares()) {
        checkSums(budget, tables);
      }
    } finally {
      budget.unlock();
    }
  }

  private static void checkShare(Budget budget, Share<?, ?> share, List<Entry<?, ?>> entries) {
    long weight = 0;
    int overdue = 0;
    for (Entry<?, ?> entry : entries) {
      require(entry.state() != Ledger.OUT, entry, "is in the table but not charged");
      require(budget.ledger.shareOf(entry) == share, entry, "is charged to another cache");
      weight += entry.weight();
      overdue += entry.state() == Ledger.OVERDUE ? 1 : 0;
      if (entry instanceof TimedEntry<?, ?> timed) {
        checkTimer(timed);
      }
    }
    assertThat(share.entries).as("entries charged").isEqualTo(entries.size());
    assertThat(share.weight + share.advanced).as("weight charged").isEqualTo(weight);
    assertThat(share.overdue.size()).as("overdue entries").isEqualTo(overdue);
    assertThat(share.advanced).as("room advanced").isBetween(0L, share.overdue.weight());
  }

  private static void checkTimer(TimedEntry<?, ?> entry) {
    boolean started = entry.nextTimer() != null;
    if (entry.state() == Ledger.OVERDUE) {
      require(!started && entry.deadline() == TimedEntry.DEAD, entry, "is overdue but not dead");
    } else {
      require(started || entry.deadline() == TimedEntry.NEVER, entry, "is not in the wheel");
    }
  }

  private static void checkSums(Budget budget, Map<Account<?, ?>, List<Entry<?, ?>>> tables) {
    Ledger ledger = budget.ledger;
    List<Entry<?, ?>> all = tables.values().stream().flatMap(List::stream).toList();
    var shares = tables.keySet().stream().map(account -> account.share).toList();
    assertThat(ledger.entries()).as("entries in the budget").isEqualTo(all.size());
    assertThat(ledger.weight()).isEqualTo(shares.stream().mapToLong(share -> share.weight).sum());
    assertThat(budget.room.overhead.get())
        .isEqualTo(shares.stream().mapToLong(share -> share.overhead.get()).sum());
    assertThat(ledger.heldWeight()).as("held weight").isEqualTo(weightOf(all, Ledger.HELD));
    assertThat(ledger.wheel.isEmpty())
        .as("the wheel is empty")
        .isEqualTo(
            all.stream().noneMatch(e -> e instanceof TimedEntry<?, ?> t && t.nextTimer() != null));
    if (weightOf(all, Ledger.EVICTABLE) > 0) {
      assertThat(budget.room.used()).as("used").isLessThanOrEqualTo(budget.room.limit());
    }
  }

  /** Empties the policy of a budget that is done with, and returns what it held. */
  static List<Entry<?, ?>> drainPolicy(Budget budget) {
    var drained = new ArrayList<Entry<?, ?>>();
    for (var node = budget.ledger.evictor.victim(0);
        node != null;
        node = budget.ledger.evictor.victim(0)) {
      budget.ledger.evictor.remove(node);
      drained.add((Entry<?, ?>) node);
    }
    return drained;
  }

  private static long weightOf(List<Entry<?, ?>> entries, int state) {
    return entries.stream().filter(e -> e.state() == state).mapToLong(Entry::weight).sum();
  }

  private static void require(boolean condition, Entry<?, ?> entry, String fault) {
    if (!condition) {
      throw new AssertionError("the entry of " + entry.key + " " + fault);
    }
  }
}
