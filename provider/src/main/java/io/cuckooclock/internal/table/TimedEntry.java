package io.cuckooclock.internal.table;

import io.cuckooclock.internal.expiry.Timer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * An entry with a deadline, which is its own timer in the wheel.
 *
 * <p>A reader loads the deadline and then the value; the owner stores the value and then the
 * deadline. So no reader pairs an old value with a new value's deadline. Everyone but the owner
 * changes the deadline by compare-and-set, and whoever first finds it passed swaps it for {@link
 * #DEAD}. So a value that anyone has seen expired is never revived by a slower reader's access.
 */
public sealed class TimedEntry<K, V> extends Entry<K, V> implements Timer permits DualEntry {
  public static final long NEVER = Long.MAX_VALUE;
  public static final long DEAD = Long.MIN_VALUE;

  private static final VarHandle DEADLINE;

  static {
    try {
      DEADLINE = MethodHandles.lookup().findVarHandle(TimedEntry.class, "deadline", long.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("TimedEntry has no deadline", e);
    }
  }

  private volatile long deadline;
  private @Nullable Timer previousTimer;
  private @Nullable Timer nextTimer;

  TimedEntry(K key, int hash) {
    super(key, hash);
    DEADLINE.set(this, DEAD); // linking publishes it
  }

  @Override
  public final long deadline() {
    return deadline;
  }

  /** The deadline that the last write gave, in a cache where no access moves that one. */
  public long writeDeadline() {
    return deadline;
  }

  /** For the owner, once it has stored a new value. Returns the deadline before. */
  public long replaceDeadline(long replacement) {
    return (long) DEADLINE.getAndSet(this, replacement);
  }

  /** Fails if a writer, another reader or expiry has come first. */
  public boolean moveDeadline(long seen, long replacement) {
    return DEADLINE.compareAndSet(this, seen, replacement);
  }

  /** Returns whether the deadline has passed, in which case the entry is now dead. */
  public boolean expireBy(long now) {
    while (true) {
      long seen = deadline;
      if (seen > now) {
        return false;
      }
      if (seen == DEAD || moveDeadline(seen, DEAD)) {
        return true;
      }
    }
  }

  @Override
  public @Nullable Timer previousTimer() {
    return previousTimer;
  }

  @Override
  public void setPreviousTimer(@Nullable Timer timer) {
    previousTimer = timer;
  }

  @Override
  public @Nullable Timer nextTimer() {
    return nextTimer;
  }

  @Override
  public void setNextTimer(@Nullable Timer timer) {
    nextTimer = timer;
  }
}
