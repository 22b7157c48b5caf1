package io.cuckooclock.guarantees;

import io.cuckooclock.internal.eviction.HeapSizes;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.EntryKind;
import io.cuckooclock.internal.table.Mark;
import io.cuckooclock.internal.table.Table;
import io.cuckooclock.internal.table.TimedEntry;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;

/** For {@link LincheckTest}: the table, its claims and its deadlines, each beside a plain model. */
final class EngineOperations {
  private static final HeapSizes NO_SIZES =
      new HeapSizes() {
        @Override
        public long instance(Class<?> type) {
          return 0;
        }

        @Override
        public long array(Class<?> componentType, int length) {
          return 0;
        }
      };

  private EngineOperations() {}

  private static Entry<Integer, Integer> claim(Table<Integer, Integer> table, int key) {
    while (true) {
      Entry<Integer, Integer> found = table.find(key, hash(key));
      Entry<Integer, Integer> claimed =
          found == null ? table.tryAdd(key, hash(key)) : found.tryClaim() ? found : null;
      if (claimed != null) {
        return claimed;
      }
      table.awaitRelease(key, hash(key));
    }
  }

  private static Integer read(Table<Integer, Integer> table, int key) {
    Entry<Integer, Integer> entry = table.find(key, hash(key));
    return entry == null ? null : entry.value();
  }

  /** Keys 0 to 7 lie in one segment, evenly apart. */
  private static int hash(int key) {
    return key << 24;
  }

  /** Starts with a full segment, so that one more key resizes it and cuts its chains anew. */
  @Param(name = "key", gen = IntGen.class, conf = "0:7")
  public static final class TableOperations {
    private final Table<Integer, Integer> table =
        new Table<>(EntryKind.ETERNAL, NO_SIZES, bytes -> {});

    public TableOperations() {
      PlainTable.FIRST_KEYS.forEach(this::add);
    }

    @Operation
    public boolean add(@Param(name = "key") int key) {
      Entry<Integer, Integer> entry = claim(table, key);
      Integer old = entry.ownersValue();
      entry.setValue(key);
      entry.release();
      return old == null;
    }

    @Operation
    public boolean remove(@Param(name = "key") int key) {
      Entry<Integer, Integer> entry = claim(table, key);
      boolean present = entry.ownersValue() != null;
      table.remove(entry);
      return present;
    }

    @Operation
    public boolean contains(@Param(name = "key") int key) {
      return read(table, key) != null;
    }
  }

  public static final class PlainTable {
    static final List<Integer> FIRST_KEYS = List.of(2, 3, 4, 5);

    private final Set<Integer> keys = new HashSet<>(FIRST_KEYS);

    public boolean add(int key) {
      return keys.add(key);
    }

    public boolean remove(int key) {
      return keys.remove(key);
    }

    public boolean contains(int key) {
      return keys.contains(key);
    }
  }

  /** One counter, which waits for the claim to count and never waits to reset. */
  public static final class ClaimOperations {
    private final Table<Integer, Integer> table =
        new Table<>(EntryKind.ETERNAL, NO_SIZES, bytes -> {});

    @Operation
    public int increment() {
      Entry<Integer, Integer> entry = claim(table, 0);
      Integer old = entry.ownersValue();
      int next = old == null ? 1 : old + 1;
      entry.setValue(next);
      if (entry.release() != null) {
        table.remove(entry);
      }
      return next;
    }

    @Operation
    public void reset() {
      Entry<Integer, Integer> entry = table.find(0, hash(0));
      if (entry != null && entry.claimOrMark(Mark.CLEARED)) {
        table.remove(entry);
      }
    }

    @Operation
    public Integer get() {
      return read(table, 0);
    }
  }

  public static final class PlainCounter {
    private Integer count;

    public int increment() {
      count = count == null ? 1 : count + 1;
      return count;
    }

    public void reset() {
      count = null;
    }

    public Integer get() {
      return count;
    }
  }

  @Param(name = "time", gen = IntGen.class, conf = "1:5")
  public static final class DeadlineOperations {
    private final TimedEntry<Integer, Integer> entry =
        (TimedEntry<Integer, Integer>)
            claim(new Table<>(EntryKind.TIMED, NO_SIZES, bytes -> {}), 0);

    public DeadlineOperations() {
      write(PlainDeadline.FIRST);
    }

    @Operation
    public long write(@Param(name = "time") int deadline) {
      return entry.replaceDeadline(deadline);
    }

    @Operation
    public boolean move(@Param(name = "time") int seen, @Param(name = "time") int deadline) {
      return entry.moveDeadline(seen, deadline);
    }

    @Operation
    public boolean expireBy(@Param(name = "time") int now) {
      return entry.expireBy(now);
    }
  }

  public static final class PlainDeadline {
    static final int FIRST = 3;

    private long deadline = FIRST;

    public long write(int replacement) {
      long before = deadline;
      deadline = replacement;
      return before;
    }

    public boolean move(int seen, int replacement) {
      boolean moves = deadline == seen;
      deadline = moves ? replacement : deadline;
      return moves;
    }

    public boolean expireBy(int now) {
      deadline = deadline <= now ? TimedEntry.DEAD : deadline;
      return deadline == TimedEntry.DEAD;
    }
  }
}
