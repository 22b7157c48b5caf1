package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.Constants;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One weighing: a walk that counts each object once and stops at a limit.
 *
 * <p>While the array of objects met is short it is searched from end to end, which spares fresh
 * objects their identity hash, the costliest step for a small value. Beyond that an open-addressed
 * table, never more than half full, holds the same objects.
 */
@SuppressWarnings("ReferenceEquality") // the walk is over identities
final class SizeWalk {
  private static final int SEARCHED = 64;

  /** Each look at a closed object can make new ones, so a cycle of them need never end. */
  private static final int MOST_SERIALIZED = 1 << 21;

  /** The name of a field or a column is met under many keys. Any other map key is data. */
  private static final int KEYS_OF_A_NAME = 8;

  private final TypeSizers sizers;
  private final Sightings sightings;
  private final Object key;
  private final @Nullable Trace trace;
  private int keyHash;
  private final long limit;
  private long bytes;
  private int serialized;

  private Object[] met = new Object[16];
  private int count;
  private @Nullable Object @Nullable [] table;

  /** The positions in {@link #met} of the objects that are still to be weighed. */
  private int[] stack = new int[4];

  private int waiting;

  SizeWalk(TypeSizers sizers, Sightings sightings, Object key, long limit, @Nullable Trace trace) {
    this.sightings = sightings;
    this.key = key;
    this.trace = trace;
    this.sizers = sizers;
    this.limit = limit;
  }

  void charge(long more) {
    bytes += more;
    if (trace != null) {
      trace.charge(more);
    }
  }

  boolean isConstant(Object object, Constants constants) {
    return constants.contains(object, sizers.descriptions);
  }

  /** Returns whether the object has lately been weighed for another entry too. */
  boolean isSeenElsewhere(Object object) {
    return keysOf(object) > 1;
  }

  /** Adds a map's key or another name, unless it is a string that many entries have. */
  void addName(@Nullable Object name) {
    if (!(name instanceof String) || keysOf(name) < KEYS_OF_A_NAME) {
      add(name);
    }
  }

  private int keysOf(Object object) {
    if (keyHash == 0) {
      keyHash = key.hashCode();
    }
    return sightings.note(object, keyHash);
  }

  boolean isPastLimit() {
    return bytes > limit;
  }

  /** Counts one more look at a closed object, and returns whether it is still allowed. */
  boolean maySerialize() {
    return serialized++ < MOST_SERIALIZED;
  }

  /** Charges a leaf, or notes any other object for later, unless it has been met before. */
  void add(@Nullable Object object) {
    if (object == null || isPastLimit()) {
      return;
    }
    long leafBytes = Leaves.weigh(object);
    if (leafBytes == 0 || !isNew(object)) {
      return;
    }
    if (count == met.length) {
      met = Arrays.copyOf(met, 2 * count);
    }
    met[count++] = object;
    if (trace != null) {
      trace.met(object, Math.max(0, leafBytes));
    }
    if (leafBytes != Leaves.NOT_A_LEAF) {
      bytes += leafBytes;
      return;
    }
    if (waiting == stack.length) {
      stack = Arrays.copyOf(stack, 2 * waiting);
    }
    stack[waiting++] = count - 1;
  }

  void addAll(@Nullable Object[] objects) {
    for (int i = 0; i < objects.length && !isPastLimit(); i++) {
      add(objects[i]);
    }
  }

  /** Weighs all that was added and all that it leads to. */
  long total() {
    while (waiting > 0 && !isPastLimit()) {
      int position = stack[--waiting];
      if (trace != null) {
        trace.enter(position);
      }
      Object object = met[position];
      sizers.get(object.getClass()).weigh(object, this);
    }
    return bytes;
  }

  private boolean isNew(Object object) {
    if (count < SEARCHED) {
      for (int i = 0; i < count; i++) {
        if (met[i] == object) {
          return false;
        }
      }
      return true;
    }
    if (table == null || 2 * count >= table.length) {
      table = new Object[4 * Integer.highestOneBit(count)];
      for (int i = 0; i < count; i++) {
        insert(table, met[i]);
      }
    }
    return insert(table, object);
  }

  private static boolean insert(@Nullable Object[] table, Object object) {
    int mask = table.length - 1;
    int slot = System.identityHashCode(object) & mask;
    while (table[slot] != null) {
      if (table[slot] == object) {
        return false;
      }
      slot = (slot + 1) & mask;
    }
    table[slot] = object;
    return true;
  }
}
