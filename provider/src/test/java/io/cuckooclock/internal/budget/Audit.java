package io.cuckooclock.internal.budget;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.support.Striping;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.TimedEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Checks a quiescent budget's books against the entries that are really in the tables. */
@SuppressWarnings("GuardedBy") // No other thread uses the budget.
public final class Audit {
  private Audit() {}

  /** Charges the entries that wait in the write buffer, which may evict others. */
  public static void settle(Budget budget) {
    budget.trim(0);
  }

  /**
   * Gives the current thread an open stripe for four entries, as contention would in a large
   * budget.
   */
  public static void openStripe(Budget budget) {
    budget.lock.lock();
    try {
      budget.writeBuffer.grantStripe(1, 4L * 128 * Striping.STRIPES);
      budget.writeBuffer.openStripe(TimedEntry.NEVER);
    } finally {
      budget.lock.unlock();
    }
  }

  /** Checks each account, and the whole budget if these are all its accounts. */
  public static void check(Budget budget, Map<Account<?, ?>, List<Entry<?, ?>>> tables) {
    budget.lock.lock();
    try {
      tables.forEach((account, entries) -> checkAccount(budget, account, entries));
      if (tables.size() == budget.ledger.openAccounts()) {
        checkSums(budget, tables);
      }
    } finally {
      budget.lock.unlock();
    }
  }

  private static void checkAccount(
      Budget budget, Account<?, ?> account, List<Entry<?, ?>> entries) {
    long weight = 0;
    int overdue = 0;
    for (Entry<?, ?> entry : entries) {
      require(entry.state() != EntryState.UNCHARGED, entry, "is in the table but not charged");
      require(budget.ledger.accountOf(entry) == account, entry, "is charged to another cache");
      weight += entry.weight();
      overdue += entry.state() == EntryState.OVERDUE ? 1 : 0;
      if (entry instanceof TimedEntry<?, ?> timed) {
        checkTimer(timed);
      }
    }
    assertThat(account.entries).as("entries charged").isEqualTo(entries.size());
    assertThat(account.weight + account.lent).as("weight charged").isEqualTo(weight);
    assertThat(account.heldWeight).as("held").isEqualTo(weightOf(entries, EntryState.HELD));
    assertThat(account.newWeight)
        .as("new in the reserve")
        .isEqualTo(weightOf(entries, EntryState.RESERVED_NEW));
    assertThat(account.reserved.weight() - account.newWeight)
        .as("used in the reserve")
        .isEqualTo(weightOf(entries, EntryState.RESERVED_USED));
    assertThat(account.overdue.size()).as("overdue entries").isEqualTo(overdue);
    assertThat(account.lent).as("room lent").isBetween(0L, account.overdue.weight());
  }

  private static void checkTimer(TimedEntry<?, ?> entry) {
    boolean started = entry.nextTimer() != null;
    if (entry.state() == EntryState.OVERDUE) {
      require(!started && entry.deadline() == TimedEntry.DEAD, entry, "is overdue but not dead");
    } else {
      require(started || entry.deadline() == TimedEntry.NEVER, entry, "is not in the wheel");
    }
  }

  private static void checkSums(Budget budget, Map<Account<?, ?>, List<Entry<?, ?>>> tables) {
    Ledger ledger = budget.ledger;
    List<Entry<?, ?>> all = tables.values().stream().flatMap(List::stream).toList();
    var accounts = tables.keySet();
    assertThat(ledger.entries()).as("entries in the budget").isEqualTo(all.size());
    assertThat(ledger.weight())
        .isEqualTo(accounts.stream().mapToLong(account -> account.weight).sum());
    assertThat(budget.overhead.get())
        .isEqualTo(accounts.stream().mapToLong(account -> account.overhead.get()).sum());
    assertThat(ledger.heldWeight()).as("held weight").isEqualTo(weightOf(all, EntryState.HELD));
    assertThat(budget.wheel.isEmpty())
        .as("the wheel is empty")
        .isEqualTo(
            all.stream().noneMatch(e -> e instanceof TimedEntry<?, ?> t && t.nextTimer() != null));
    if (all.stream().anyMatch(entry -> EntryState.isInPolicyOrReserve(entry.state()))) {
      assertThat(budget.used()).as("used").isLessThanOrEqualTo(budget.limit().amount());
    }
  }

  /** Empties the policy of a budget that is done with, and returns what it held. */
  static List<Entry<?, ?>> drainPolicy(Budget budget) {
    var drained = new ArrayList<Entry<?, ?>>();
    for (var node = budget.evictor.victim(0); node != null; node = budget.evictor.victim(0)) {
      budget.evictor.remove(node);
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
