package io.cuckooclock.internal.budget;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.eviction.Evictor;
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
 * <p>An entry is in the policy exactly while it is {@link #EVICTABLE}, and in its account's queue
 * exactly while it is {@link #OVERDUE}. It is in the wheel only while it is evictable or held, and
 * then always if its deadline is finite. Unless it is {@link #UNCHARGED}, its weight is in the
 * sums.
 */
final class Ledger {
  static final int UNCHARGED = 0;
  static final int EVICTABLE = 1;

  /** Kept whatever the limit: its cache is pinned, or it was charged as {@link ChargeKind#HOLD}. */
  static final int HELD = 2;

  /** Expired, and waiting for its cache's listeners to hear of it. */
  static final int OVERDUE = 3;

  /** An entry has 16 bits for its account's number. */
  private static final int MAX_ACCOUNTS = 1 << 16;

  private final Evictor evictor;
  private final TimingWheel wheel;
  private final List<@Nullable Account<?, ?>> accounts = new ArrayList<>();
  private final BitSet numbersInUse = new BitSet();
  private final Set<Account<?, ?>> accountsWithOverdue = new LinkedHashSet<>();
  private long entries;
  private long weight;
  private long heldWeight;
  private int openAccounts;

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

  <K, V> Account<K, V> open(Tenant<K, V> tenant, String name, boolean adaptive) {
    int number = numbersInUse.nextClearBit(0);
    if (number == MAX_ACCOUNTS) {
      throw new IllegalArgumentException(
          "at most "
              + MAX_ACCOUNTS
              + " caches can share a budget; give this one a limit of its own");
    }
    var account = new Account<>(tenant, number, name, adaptive);
    numbersInUse.set(number);
    if (number == accounts.size()) {
      accounts.add(account);
    } else {
      accounts.set(number, account);
    }
    openAccounts++;
    return account;
  }

  void close(Account<?, ?> account) {
    account.closed = true;
    openAccounts--;
    freeNumberIfUnused(account);
  }

  List<Account<?, ?>> accounts() {
    return accounts.stream().filter(Objects::nonNull).toList();
  }

  Account<?, ?> accountOf(Entry<?, ?> entry) {
    return requireNonNull(accounts.get(entry.account()));
  }

  /** Shows the policy an entry, before room is made for it. */
  void arrive(Account<?, ?> account, Entry<?, ?> entry, boolean newKey) {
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
    if (state == EVICTABLE) {
      evictor.add(entry);
    } else {
      heldWeight += entry.weight();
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

  /** Changes the weight of an evictable entry, which keeps its place in the policy. */
  void reweigh(Account<?, ?> account, Entry<?, ?> entry, int newWeight) {
    count(account, 0, newWeight - entry.weight());
    evictor.reweigh(entry, newWeight);
  }

  /** Takes note of a deadline that may have come forward. */
  void reschedule(Entry<?, ?> entry) {
    if (entry instanceof TimedEntry<?, ?> timer
        && (entry.state() == EVICTABLE || entry.state() == HELD)) {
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
   * evict live ones. Returns whether there was any to lend.
   *
   * @param bound the most that one account lends, as a stalled listener may never free it
   */
  boolean lendOverdueRoom(long wanted, long bound) {
    if (accountsWithOverdue.isEmpty()) {
      return false;
    }
    for (Account<?, ?> account : accountsWithOverdue) {
      long room = Math.min(wanted, Math.min(account.overdue.weight(), bound) - account.lent);
      if (room > 0) {
        account.lent += room;
        count(account, 0, -room);
        return true;
      }
    }
    return false;
  }

  private void detach(Account<?, ?> account, Entry<?, ?> entry) {
    switch (entry.state()) {
      case EVICTABLE -> evictor.remove(entry);
      case HELD -> heldWeight -= entry.weight();
      default -> dequeueOverdue(account, entry);
    }
    stopTimer(entry);
  }

  private void dequeueOverdue(Account<?, ?> account, Entry<?, ?> entry) {
    account.overdue.remove(entry);
    long repaid = Math.min(account.lent, entry.weight());
    account.lent -= repaid;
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
