package io.cuckooclock.internal.budget;

import io.cuckooclock.internal.manager.LayoutSizes;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Table;
import io.cuckooclock.internal.table.TimedEntry;
import java.util.ArrayList;
import java.util.List;

/** The least cache that a budget can have, which records what it is told. */
final class PlainTenant implements Tenant<Integer, String> {
  final Account<Integer, String> account;
  final Table<Integer, String> table;
  final List<Integer> evicted = new ArrayList<>();
  final List<Integer> expired = new ArrayList<>();
  boolean announcesExpiry;
  int wakes;
  volatile Runnable afterDiscard = () -> {};

  PlainTenant(Budget budget, String name, boolean needsHistory) {
    account = budget.open(this, new Budget.Lease(name, true, true, needsHistory));
    table = new Table<>(true, LayoutSizes.INSTANCE, account::addOverhead);
  }

  ChargeResult put(int key, int weight) {
    return put(key, weight, TimedEntry.NEVER, ChargeKind.CREATE);
  }

  ChargeResult put(int key, int weight, long deadline, ChargeKind kind) {
    TimedEntry<Integer, String> entry = claim(key);
    ChargeKind actual = entry.value() != null && kind != ChargeKind.HOLD ? ChargeKind.UPDATE : kind;
    entry.setValue("value");
    entry.replaceDeadline(deadline);
    ChargeResult result = account.charge(entry, weight, actual, account.timeIfKept());
    if (result != ChargeResult.STORED || entry.release() != null) {
      table.remove(entry);
    }
    return result;
  }

  void remove(int key) {
    Entry<Integer, String> entry = claim(key);
    account.uncharge(entry);
    table.remove(entry);
    account.settleOverhead(0);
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
    for (Entry<Integer, String> entry; (entry = account.takeOverdue()) != null; ) {
      discardExpired(entry);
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
  public void onResize() {}

  @Override
  public void discardEvicted(Entry<Integer, String> entry) {
    evicted.add(entry.key);
    table.remove(entry);
    afterDiscard.run();
  }

  @Override
  public void discardExpired(Entry<Integer, String> entry) {
    expired.add(entry.key);
    table.remove(entry);
    afterDiscard.run();
  }
}
