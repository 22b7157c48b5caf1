package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.support.Log;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Warns once if the entries of one cache are each charged for the same large object, which no rule
 * knows to be shared. It looks at a sample of the heavy values as the callers gave them, since each
 * stored copy may have a copy of that object. Thread-safe.
 */
public final class SharingDetector {
  private static final int LARGE = 4096;
  private static final int MOST_TRACED = 1 << 20;

  // The first heavy values are all looked at, and then one in so many.
  private static final int FIRST = 16;
  private static final int ONE_IN = 127;

  /** Under so many keys, an object is no longer shared by chance. */
  private static final int MANY = 4;

  private final TypeSizers sizers;
  private final Sightings reused;
  private final String cache;
  private final boolean byValue;
  private final AtomicLong heavy = new AtomicLong();
  private final AtomicBoolean warned = new AtomicBoolean();
  private final Sightings large = new Sightings(8);

  SharingDetector(TypeSizers sizers, Sightings reused, String cache, boolean byValue) {
    this.byValue = byValue;
    this.sizers = sizers;
    this.reused = reused;
    this.cache = cache;
  }

  /** Looks at a value that was charged so many bytes, or refused. */
  public void observe(Object key, Object value, long charged) {
    if (charged >= LARGE && isSampled()) {
      inspect(key, value, charged);
    }
  }

  private void inspect(Object key, Object value, long charged) {
    long traced = Math.min(charged, MOST_TRACED);
    Trace trace = new Trace();
    SizeWalk walk = new SizeWalk(sizers, reused, key, traced, trace);
    walk.add(value);
    walk.total();
    trace.sum();
    Trace.Node shared = outermostShared(trace, Math.max(LARGE, traced / 4), key.hashCode());
    if (shared != null && isCharged(shared) && !warned.getAndSet(true)) {
      warn(shared);
    }
  }

  private boolean isSampled() {
    long count = heavy.getAndIncrement();
    return (count < FIRST || count % ONE_IN == 0) && !warned.get();
  }

  /** A sighting can be lost, so one object proves the sharing, and its holders need only repeat. */
  private Trace.@Nullable Node outermostShared(Trace trace, long least, int keyHash) {
    Trace.Node outermost = null;
    int most = 0;
    for (Trace.Node node : trace.nodes) {
      int keys = node.bytes >= least ? large.note(node.object, keyHash) : 0;
      if (keys > 1 && outermost == null) {
        outermost = node;
      }
      most = Math.max(most, keys);
    }
    return most >= MANY ? outermost : null;
  }

  /** One value under many keys is no mistake, and a copy does not hold what is transient. */
  private boolean isCharged(Trace.Node shared) {
    for (Trace.Node node = shared; byValue && node.holder != null; node = node.holder) {
      Field field = Trace.fieldOf(node.holder.object, node.object, sizers.descriptions);
      Description holder = sizers.descriptions.get(node.holder.object.getClass());
      if (field != null
          && Modifier.isTransient(field.getModifiers())
          && holder.isSerializable()
          && !holder.hasHooks()) {
        return false;
      }
    }
    return shared.holder != null;
  }

  private void warn(Trace.Node shared) {
    Class<?> type = shared.object.getClass();
    String remedy =
        type.isArray() || type.getClassLoader() == null
            ? "hold it in a class of your own, and add that to cuckooclock.shared-types"
            : "add " + type.getName() + " to cuckooclock.shared-types";
    String message =
        "%s charges many entries for one and the same %s, at %s: %d KB or more each, so it holds far"
            + " fewer than it could. If that object lives whether or not it is cached, %s."
            + " This is logged once.";
    String path = Trace.path(shared, sizers.descriptions);
    Log.warn(message.formatted(cache, type.getTypeName(), path, shared.bytes / 1024, remedy));
  }
}
