package io.cuckooclock.internal.budget;

import static io.cuckooclock.internal.budget.EntryState.EVICTABLE;
import static io.cuckooclock.internal.budget.EntryState.HELD;
import static io.cuckooclock.internal.budget.EntryState.OVERDUE;
import static io.cuckooclock.internal.budget.EntryState.RESERVED_NEW;
import static io.cuckooclock.internal.budget.EntryState.RESERVED_USED;
import static io.cuckooclock.internal.budget.EntryState.UNCHARGED;
import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.eviction.CacheFacts;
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
 * The state of each charged entry, and the sums that follow. The budget's lock guards it.
 *
 * <p>An entry is in one of the policy, its cache's reserve and its cache's queue of overdue
 * entries, as its {@link EntryState} says, or else held. Unless it is uncharged, its weight is in
 * the sums. It is in the wheel if it is charged, not overdue, and has a finite deadline.
 */
final class Ledger implements CacheFacts {
  /** An entry has 16 bits for its account's number. */
  private static final int MAX_ACCOUNTS = 1 << 16;

  final Reserves reserves;

  private final Evictor evictor;
  private final Backlog backlog;
  private final TimingWheel wheel;
  private final List<@Nullable Account<?, ?>> accounts = new ArrayList<>();
  private final BitSet numbersInUse = new BitSet();
  private final Set<Account<?, ?>> accountsWithOverdue = new LinkedHashSet<>();
  private long entries;
  private long weight;
  private long heldWeight;
  private int openAccounts;

  Ledger(Evictor evictor, TimingWheel wheel, Backlog backlog, boolean defaultReserves) {
    this.reserves = new Reserves(evictor, accounts, defaultReserves);
    this.backlog = backlog;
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

  int openAccounts() {
    return openAccounts;
  }

  /** The bytes that belong to no one cache. */
  long commonBytes() {
    return evictor.bytes() + wheel.bytes();
  }

  /** By entries, as the filter and the policy grow with them; rounded down, to stay in budget. */
  long partOfCommonBytes(Account<?, ?> account) {
    return entries == 0
        ? commonBytes() / openAccounts
        : (long) (commonBytes() * ((double) account.entries / entries));
  }

  <K, V> Account<K, V> open(Tenant<K, V> tenant, String name, boolean adaptive, long reserve) {
    int number = numbersInUse.nextClearBit(0);
    if (number == MAX_ACCOUNTS) {
      throw new IllegalArgumentException(
          "at most "
              + MAX_ACCOUNTS
              + " caches can share a budget; give this one a limit of its own");
    }
    var account = new Account<>(tenant, number, name, adaptive, reserve);
    numbersInUse.set(number);
    if (number == accounts.size()) {
      accounts.add(account);
    } else {
      accounts.set(number, account);
    }
    openAccounts++;
    reserves.count(account, 1);
    return account;
  }

  void close(Account<?, ?> account) {
    account.closed = true;
    openAccounts--;
    reserves.count(account, -1);
    freeNumberIfUnused(account);
  }

  List<Account<?, ?>> accounts() {
    return accounts.stream().filter(Objects::nonNull).toList();
  }

  Account<?, ?> accountOf(Node entry) {
    return requireNonNull(accounts.get(entry.account()));
  }

  /** Shows the policy an entry, before room is made for it. */
  void arrive(Account<?, ?> account, Entry<?, ?> entry, boolean newKey) {
    entry.setAccount(account.number);
    double wouldHaveHit = evictor.arrive(entry, account.keyHash(entry.hash), account.adaptive);
    if (newKey) {
      account.hitsAtTwiceTheLimit += wouldHaveHit;
    }
  }

  /** Charges an uncharged entry, at the weight that it carries. */
  void add(Account<?, ?> account, Entry<?, ?> entry, int state, boolean newKey) {
    entry.setAccount(account.number);
    entry.setState(state);
    count(account, 1, entry.weight());
    if (state == HELD) {
      heldWeight += entry.weight();
      account.heldWeight += entry.weight();
    } else if (!reserves.offer(account, entry)) {
      evictor.add(entry);
    }
    if (entry.deadline() != TimedEntry.NEVER) {
      wheel.start((TimedEntry<?, ?>) entry);
    }
    if (newKey) {
      account.admissions++;
    }
  }

  /** Uncharges the entry, whatever its state. */
  void remove(Entry<?, ?> entry) {
    if (entry.state() != UNCHARGED) {
      Account<?, ?> account = accountOf(entry);
      detach(account, entry);
      subtract(account, entry);
    }
  }

  /** Uncharges the policy's victim, whose key the history keeps. */
  void evict(Account<?, ?> account, Entry<?, ?> victim) {
    evictor.evict(victim, account.keyHash(victim.hash));
    stopTimer(victim);
    subtract(account, victim);
  }

  /** Changes the weight of an entry, which keeps its place in the policy or the reserve. */
  void reweigh(Account<?, ?> account, Entry<?, ?> entry, int newWeight) {
    count(account, 0, newWeight - entry.weight());
    if (entry.state() == EVICTABLE) {
      evictor.reweigh(entry, newWeight);
    } else {
      reserves.reweigh(account, entry, newWeight);
    }
  }

  /** Takes note of a deadline that may have come forward. */
  void reschedule(Entry<?, ?> entry) {
    if (entry instanceof TimedEntry<?, ?> timer
        && entry.state() != UNCHARGED
        && entry.state() != OVERDUE) {
      wheel.stop(timer);
      if (entry.deadline() != TimedEntry.NEVER) {
        wheel.start(timer);
      }
      if (entry.state() == EVICTABLE) {
        evictor.reschedule(entry);
      }
    }
  }

  /** Queues an expired entry, still charged. Returns whether its cache has yet to be told. */
  boolean setOverdue(Entry<?, ?> entry) {
    Account<?, ?> account = accountOf(entry);
    detach(account, entry);
    entry.setState(OVERDUE);
    account.overdue.add(entry);
    accountsWithOverdue.add(account);
    boolean told = account.notifying;
    account.notifying = true;
    return !told;
  }

  /**
   * Lends a writer the room of overdue entries before their events are out, so that it need not
   * evict live ones. Returns whether there was any to lend, if so much of the bound must be left.
   */
  boolean lendOverdueRoom(long wanted, long notLent) {
    long left = accountsWithOverdue.isEmpty() ? 0 : backlog.leftToLend() - notLent;
    if (left <= 0) {
      return false;
    }
    for (Account<?, ?> account : accountsWithOverdue) {
      long room = Math.min(Math.min(wanted, left), account.overdue.weight() - account.lent);
      if (room > 0) {
        account.lent += room;
        backlog.lend(room);
        count(account, 0, -room);
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean isNearReserve(Node node) {
    return reserves.sum() > 0 && reserves.isNearReserve(accountOf(node));
  }

  @Override
  public double logMissCost(Node node) {
    return accountOf(node).tenant.missCost().logMicros();
  }

  @Override
  public double trustInMissCost(Node node) {
    return accountOf(node).tenant.missCost().trust();
  }

  private void detach(Account<?, ?> account, Entry<?, ?> entry) {
    switch (entry.state()) {
      case EVICTABLE -> evictor.remove(entry);
      case RESERVED_NEW, RESERVED_USED -> reserves.remove(account, entry);
      case HELD -> {
        heldWeight -= entry.weight();
        account.heldWeight -= entry.weight();
      }
      default -> dequeueOverdue(account, entry);
    }
    stopTimer(entry);
  }

  private void dequeueOverdue(Account<?, ?> account, Entry<?, ?> entry) {
    account.overdue.remove(entry);
    long repaid = Math.min(account.lent, entry.weight());
    account.lent -= repaid;
    backlog.lend(-repaid);
    count(account, 0, repaid);
    if (account.overdue.isEmpty()) {
      accountsWithOverdue.remove(account);
    }
  }

  private void subtract(Account<?, ?> account, Entry<?, ?> entry) {
    entry.setState(UNCHARGED);
    count(account, -1, -entry.weight());
    freeNumberIfUnused(account);
  }

  private void count(Account<?, ?> account, int entryChange, long weightChange) {
    account.entries += entryChange;
    account.weight += weightChange;
    entries += entryChange;
    weight += weightChange;
  }

  /** A closed cache's claimed entries leave after it, and need its number until then. */
  private void freeNumberIfUnused(Account<?, ?> account) {
    if (account.closed && account.entries == 0) {
      accounts.set(account.number, null);
      numbersInUse.clear(account.number);
    }
  }

  private void stopTimer(Entry<?, ?> entry) {
    if (entry instanceof TimedEntry<?, ?> timed) {
      wheel.stop(timed);
    }
  }
}
