package io.cuckooclock.internal.budget;

import io.cuckooclock.Admission;
import io.cuckooclock.internal.manager.LayoutSizes;
import io.cuckooclock.internal.stats.MissCost;
import io.cuckooclock.internal.stats.UsageSnapshot;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.EntryKind;
import io.cuckooclock.internal.table.Table;
import io.cuckooclock.internal.table.TimedEntry;
import java.util.ArrayList;
import java.util.List;

/** The least cache that a budget can have, which records what it is told. */
final class PlainTenant implements Tenant<Integer, String> {
  final Budget budget;
  final Account<Integer, String> account;
  final Table<Integer, String> table;
  final List<Integer> evicted = new ArrayList<>();
  final List<Integer> expired = new ArrayList<>();
  boolean announcesExpiry;
  int wakes;
  volatile Runnable afterRemoval = () -> {};

  PlainTenant(Budget budget, String name, boolean needsHistory) {
    this.budget = budget;
    account =
        budget.open(
            this, name, true, needsHistory ? Admission.SECOND_SIGHTING : Admission.ADAPTIVE, 0);
    table =
        new Table<>(
            EntryKind.TIMED, LayoutSizes.INSTANCE, bytes -> budget.addOverhead(account, bytes));
  }

  UsageSnapshot usage() {
    return budget.usage(List.of(account)).get(0);
  }

  void close() {
    budget.close(account);
  }

  ChargeResult put(int key, int weight) {
    return put(key, weight, TimedEntry.NEVER, ChargeKind.CREATE);
  }

  ChargeResult put(int key, int weight, long deadline, ChargeKind kind) {
    TimedEntry<Integer, String> entry = claim(key);
    ChargeKind actual = entry.value() != null && kind != ChargeKind.HOLD ? ChargeKind.UPDATE : kind;
    entry.setValue("value");
    entry.replaceDeadline(deadline);
    ChargeResult result = budget.charge(account, entry, weight, actual, budget.timeIfNeeded());
    if (result != ChargeResult.STORED || entry.release() != null) {
      table.remove(entry);
    }
    return result;
  }

  void remove(int key) {
    Entry<Integer, String> entry = claim(key);
    budget.uncharge(account, entry);
    table.remove(entry);
    budget.trimIfOverheadGrew(account, 0);
  }

  TimedEntry<Integer, String> find(int key) {
    return (TimedEntry<Integer, String>) table.find(key, Table.hash(key));
  }

  TimedEntry<Integer, String> claim(int key) {
    TimedEntry<Integer, String> found = find(key);
    return found != null && found.tryClaim()
        ? found
        : (TimedEntry<Integer, String>) table.tryAdd(key, Table.hash(key));
  }

  /** Does the notifier's work. */
  void takeAllOverdue() {
    for (Entry<Integer, String> entry; (entry = budget.takeOverdue(account)) != null; ) {
      removeExpired(entry);
    }
  }

  List<Entry<?, ?>> entries() {
    List<Entry<?, ?>> entries = new ArrayList<>();
    table.forEach(entries::add);
    return entries;
  }

  @Override
  public boolean announcesExpiry() {
    return announcesExpiry;
  }

  @Override
  public void onOverdue() {
    wakes++;
  }

  @Override
  public MissCost missCost() {
    return new MissCost(() -> 0, null, false);
  }

  @Override
  public void onResize() {}

  @Override
  public void removeEvicted(Entry<Integer, String> entry) {
    evicted.add(entry.key);
    table.remove(entry);
    afterRemoval.run();
  }

  @Override
  public void removeExpired(Entry<Integer, String> entry) {
    expired.add(entry.key);
    table.remove(entry);
    afterRemoval.run();
  }
}
