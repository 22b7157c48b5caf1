package io.cuckooclock.internal.hibernate;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes a table read as changed from a transaction's first flush to its end.
 *
 * <p><b>The idea.</b> A query hit writes its collections and natural ids back to their regions. A
 * commit first releases its locks, and only then puts its tables' timestamps. So a result from
 * before the commit must not be valid in between, or old data returns for good. Hibernate sees to
 * that with a timestamp a minute ahead, but any other commit to the table overwrites it. Here each
 * writer has its own. A writer flushes any number of times and ends once, so they form a set.
 *
 * <p>A writer is known only by its thread. One that ends on another thread stays open for its
 * minute. An inner transaction's end passes for that of the outer one, which shows when the thread
 * later releases a lock that it took before that end: those tables then change again, ahead of the
 * release.
 *
 * <p><b>Invariant.</b> A table's timestamp goes back only when a writer ends, and then to no
 * earlier than that end. Readers take no lock.
 */
public final class OpenWriters {
  /** Beyond this many, the least recent threads lose the protection against inner transactions. */
  private static final int MAX_THREADS = 4096;

  /** Hears what other nodes must know, in order, and before the write that causes it. */
  public interface Observer {
    /** The table has an open writer, for up to a minute from now. */
    default void opened(Object table) {}

    /** The table's last writer has ended. */
    default void closed(Object table) {}

    /** The database has committed a change to the table, whose locks are about to be released. */
    default void committed(Object table) {}
  }

  private static final class Table {
    /** For each writer's thread, the timestamp at which Hibernate gives it up. */
    final Map<Long, Long> writers = new HashMap<>();

    long changedAt;
    volatile long timestamp;

    void change(long now) {
      changedAt = Math.max(changedAt, now);
      writers.values().removeIf(timeout -> timeout <= changedAt);
      timestamp = writers.values().stream().reduce(changedAt, Math::max);
    }
  }

  private static final class Writer {
    /** The tables that it has flushed since it last released a lock. */
    final Set<Object> flushed = new HashSet<>();

    /** When it ended on each table, by {@link System#nanoTime}. */
    final Map<Object, Long> ended = new HashMap<>();
  }

  private final Map<Object, Table> tables = new ConcurrentHashMap<>();
  private final Map<Long, Writer> byThread = new LinkedHashMap<>(16, 0.75f, true);
  private volatile Observer observer = new Observer() {};

  public void observe(Observer observer) {
    this.observer = observer;
  }

  /** Returns the least timestamp that the table may read as, or 0. */
  long timestampOf(Object name) {
    Table table = tables.get(name);
    return table == null ? 0 : table.timestamp;
  }

  synchronized void open(Object name, long timeout) {
    Table table = tables.computeIfAbsent(name, unused -> new Table());
    table.writers.put(thread(), timeout);
    table.timestamp = Math.max(table.timestamp, timeout);
    writer().flushed.add(name);
    observer.opened(name);
  }

  synchronized void end(Object name, long timestamp) {
    Table table = tables.computeIfAbsent(name, unused -> new Table());
    table.writers.remove(thread());
    table.change(timestamp);
    long now = System.nanoTime();
    Writer writer = writer();
    writer.flushed.remove(name);
    writer.ended.values().removeIf(endedAt -> now - endedAt > SoftLocks.TIMEOUT.toNanos());
    writer.ended.put(name, now);
    if (table.writers.isEmpty()) {
      observer.closed(name);
    }
  }

  /** This thread is about to release a lock, which was taken at this {@link System#nanoTime}. */
  public synchronized void releasing(long takenAt) {
    Writer writer = byThread.get(thread());
    if (writer == null) {
      return;
    }
    // For the nodes that do not know of the writer: they joined since, or are of release 0.1.0.
    writer.flushed.forEach(observer::committed);
    writer.flushed.clear();
    writer.ended.forEach(
        (name, endedAt) -> {
          Table table = endedAt - takenAt > 0 ? tables.get(name) : null;
          if (table != null) {
            table.change(TimestampsRegion.lastTimestampAt(System.currentTimeMillis()));
            observer.committed(name);
          }
        });
  }

  private Writer writer() {
    Writer writer = byThread.computeIfAbsent(thread(), unused -> new Writer());
    if (byThread.size() > MAX_THREADS) {
      byThread.remove(byThread.keySet().iterator().next());
    }
    return writer;
  }

  private static long thread() {
    return Thread.currentThread().getId();
  }
}
