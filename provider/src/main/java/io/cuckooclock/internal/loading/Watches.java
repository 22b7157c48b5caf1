package io.cuckooclock.internal.loading;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells loads whose owners may never come back whether their key was changed. A cached method that
 * throws gives its cache no sign, so the watches are held weakly: each lasts as long as some caller
 * can still use it, and needs neither a bound nor a timeout.
 */
final class Watches {
  private static final int STRIPE_BITS = 4;

  /** All who watch one key share one. It equals every watch of that key. */
  static final class Watch {
    private final LoadKey<?> id;
    private volatile boolean changed;

    private Watch(LoadKey<?> id) {
      this.id = id;
    }

    boolean sawChange() {
      return changed;
    }

    @Override
    public boolean equals(@Nullable Object object) {
      return object instanceof Watch other && id.equals(other.id);
    }

    @Override
    public int hashCode() {
      return id.hash;
    }
  }

  /** Each is guarded by its own monitor. */
  private final List<Map<Watch, WeakReference<Watch>>> stripes = new ArrayList<>();

  Watches() {
    for (int i = 0; i < 1 << STRIPE_BITS; i++) {
      stripes.add(new WeakHashMap<>(2));
    }
  }

  Watch watch(LoadKey<?> id) {
    var fresh = new Watch(id);
    Map<Watch, WeakReference<Watch>> stripe = stripeOf(id);
    synchronized (stripe) {
      Watch shared = dereference(stripe.get(fresh));
      if (shared != null) {
        return shared;
      }
      stripe.put(fresh, new WeakReference<>(fresh));
      return fresh;
    }
  }

  void changed(LoadKey<?> id) {
    Map<Watch, WeakReference<Watch>> stripe = stripeOf(id);
    synchronized (stripe) {
      Watch watch = stripe.isEmpty() ? null : dereference(stripe.remove(new Watch(id)));
      if (watch != null) {
        watch.changed = true;
      }
    }
  }

  void allChanged() {
    for (Map<Watch, WeakReference<Watch>> stripe : stripes) {
      synchronized (stripe) {
        stripe.keySet().forEach(watch -> watch.changed = true);
        stripe.clear();
      }
    }
  }

  private Map<Watch, WeakReference<Watch>> stripeOf(LoadKey<?> id) {
    return stripes.get(id.hash >>> (Integer.SIZE - STRIPE_BITS));
  }

  private static @Nullable Watch dereference(@Nullable WeakReference<Watch> reference) {
    return reference == null ? null : reference.get();
  }
}
