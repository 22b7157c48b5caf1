package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.support.Log;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies the values of one cache, and uses what it learns on their way in. Thread-safe.
 *
 * <p>A stored value never changes, so neither does its shape. An entry has no room to note that, so
 * the cache notes the hardest shape for each class of value: a hit then needs no copy at all if
 * none of its class ever did, and plain recursion if all were trees. If those were shallow, the
 * shape is their depth, and a hit does not look at what lies below: a list of strings is cloned
 * without a visit to any string. A shape is noted before its value is stored. Classes are known by
 * their identity hash, which pins no loader; two that collide only share the harder shape.
 */
public final class ValueCopier {
  private static final int UNCHANGING = 0;
  private static final int TREE = TypeCopier.ANY_DEPTH;
  private static final int GRAPH = TREE + 1;

  /** With more classes than this, searching them would cost more than it saves. */
  private static final int MOST_CLASSES = 64;

  private static final long[] NONE = {};

  private final TypeCopiers copiers;
  private final String cache;
  private final AtomicBoolean warned = new AtomicBoolean();

  /** A class's hash in each high half and its shape in the low. Null once there are too many. */
  private volatile long @Nullable [] shapes = NONE;

  ValueCopier(TypeCopiers copiers, String cache) {
    this.copiers = copiers;
    this.cache = cache;
  }

  /**
   * Returns the copy of a caller's value that may be stored, or null as soon as it is sure to weigh
   * more than the limit.
   *
   * @throws CopyException if some part of it cannot be copied
   */
  @SuppressWarnings({"unchecked", "ReferenceEquality"}) // its class, or what stands for it
  public <T> @Nullable T copyIn(T value, long limit) {
    TypeCopier copier = copiers.of(value, TypeCopier.KEPT);
    if (copier == TypeCopier.KEPT) {
      return value;
    }
    CopyWalk walk = null;
    var fastPath = new FastPath(copiers, limit);
    Object copy = fastPath.copy(value, copier);
    if (copy == null) {
      try {
        walk = new Plan(copiers, limit).run(value, copier);
      } catch (Abort.TooLarge e) {
        return null;
      }
      copy = walk.result();
    }
    int shape = walk == null ? fastPath.depth() : walk.foundTree() ? TREE : GRAPH;
    if (copy != value && shapeOf(copy) < shape) {
      note(copy, shape);
    }
    Visit live = walk == null ? null : walk.firstLive();
    if (live != null) {
      warnOfLiveState(live);
    }
    return (T) copy;
  }

  /** Returns a caller's copy of a value that {@link #copyIn} gave. */
  @SuppressWarnings("unchecked") // its class, or what stands for it
  public <T> T copyOut(T stored) {
    int shape = TypeCopiers.isCommon(stored.getClass()) ? UNCHANGING : shapeOf(stored);
    if (shape == UNCHANGING) {
      return stored;
    } else if (shape <= TREE) {
      try {
        return (T) copiers.copyTree(stored, TypeCopier.KEPT, shape);
      } catch (RuntimeException | StackOverflowError leftToTheWalk) {
        // A constructor of the application's has failed, or gave the stored copy another shape.
      }
    }
    return (T) GraphCopier.copy(copiers, stored);
  }

  private int shapeOf(Object value) {
    long[] known = shapes;
    if (known == null) {
      return GRAPH;
    }
    int hash = value.getClass().hashCode();
    for (int i = known.length - 1; i >= 0; i--) {
      if ((int) (known[i] >> Integer.SIZE) == hash) {
        return (int) known[i];
      }
    }
    return UNCHANGING;
  }

  private synchronized void note(Object value, int shape) {
    long[] known = shapes;
    if (known != null && shapeOf(value) < shape) {
      long hash = value.getClass().hashCode();
      long[] grown =
          LongStream.concat(
                  LongStream.of(known).filter(note -> note >> Integer.SIZE != hash),
                  LongStream.of(hash << Integer.SIZE | shape))
              .toArray();
      shapes = grown.length > MOST_CLASSES ? null : grown;
    }
  }

  private void warnOfLiveState(Visit first) {
    if (warned.get() || warned.getAndSet(true)) {
      return;
    }
    String message =
        "%s stores by value, so each hit gets its own copy of the %s%s, and what one caller counts"
            + " or locks no other sees. If they are meant to share it, set store-by-value = false for"
            + " the cache, or add %s to cuckooclock.immutable-types, which are not copied."
            + " This is logged once.";
    String type = first.original.getClass().getTypeName();
    String path = first.parent == null ? "" : " at " + CopyErrors.path(first);
    Log.warn(message.formatted(cache, type, path, type));
  }
}
