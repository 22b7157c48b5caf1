package io.cuckooclock.internal.table;

/** How many deadlines a table's entries have room for. A cache pays only for those that it uses. */
public enum EntryKind {
  ETERNAL,
  TIMED,
  DUAL;

  public Class<?> type() {
    return this == ETERNAL ? Entry.class : this == TIMED ? TimedEntry.class : DualEntry.class;
  }

  <K, V> Entry<K, V> placeholder(K key, int hash) {
    if (this == ETERNAL) {
      return new Entry<>(key, hash);
    }
    return this == TIMED ? new TimedEntry<>(key, hash) : new DualEntry<>(key, hash);
  }
}
