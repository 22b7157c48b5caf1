package io.cuckooclock.internal.table;

/**
 * An entry that expires both after a write and after an access. Its {@link #deadline} is the
 * earlier of the two, so the wheel and the readers see one timer as ever; a second field bounds how
 * far an access may move it. The owner stores that bound after the value and before the deadline.
 */
public final class DualEntry<K, V> extends TimedEntry<K, V> {
  private volatile long writeDeadline;

  DualEntry(K key, int hash) {
    super(key, hash);
  }

  @Override
  public long writeDeadline() {
    return writeDeadline;
  }

  /** For the owner. */
  public void setWriteDeadline(long deadline) {
    writeDeadline = deadline;
  }
}
