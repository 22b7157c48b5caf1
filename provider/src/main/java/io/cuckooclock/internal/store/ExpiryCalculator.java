package io.cuckooclock.internal.store;

import io.cuckooclock.internal.support.Log;
import io.cuckooclock.internal.table.TimedEntry;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;
import org.jspecify.annotations.Nullable;

/** An expiry policy's answers in nanoseconds. The standard's own policies are asked only once. */
public final class ExpiryCalculator {
  static final long FOREVER = Long.MAX_VALUE;

  /** The entry keeps the deadline that it has. */
  static final long UNCHANGED = -1;

  private static final long ASK = -2;
  private static final Set<Class<?>> CONSTANT_POLICIES =
      Set.of(
          EternalExpiryPolicy.class,
          CreatedExpiryPolicy.class,
          ModifiedExpiryPolicy.class,
          AccessedExpiryPolicy.class,
          TouchedExpiryPolicy.class);

  private enum Occasion {
    CREATION,
    UPDATE,
    ACCESS
  }

  private final ExpiryPolicy policy;
  private final String cache;
  private final AtomicBoolean warned = new AtomicBoolean();
  private final long creation;
  private final long update;
  private final long access;

  ExpiryCalculator(ExpiryPolicy policy, String cache) {
    this.policy = policy;
    this.cache = cache;
    boolean constant = CONSTANT_POLICIES.contains(policy.getClass());
    creation = constant ? ask(Occasion.CREATION) : ASK;
    update = constant ? ask(Occasion.UPDATE) : ASK;
    access = constant ? ask(Occasion.ACCESS) : ASK;
  }

  /** Saturates, so a huge lifetime is an eternal one. */
  public static long deadline(long now, long lifetime) {
    return lifetime >= TimedEntry.NEVER - now ? TimedEntry.NEVER : now + lifetime;
  }

  /** Whether entries need room for a deadline. */
  boolean isTimed() {
    return !(policy instanceof EternalExpiryPolicy);
  }

  boolean mayChangeOnAccess() {
    return access != UNCHANGED;
  }

  long onCreation() {
    long lifetime = creation == ASK ? ask(Occasion.CREATION) : creation;
    return lifetime == UNCHANGED ? FOREVER : lifetime;
  }

  long onUpdate() {
    return update == ASK ? ask(Occasion.UPDATE) : update;
  }

  long onAccess() {
    return access == ASK ? ask(Occasion.ACCESS) : access;
  }

  /** The standard wants a default, not a failed call, from a policy that throws. */
  private long ask(Occasion occasion) {
    try {
      return nanos(
          occasion == Occasion.CREATION
              ? policy.getExpiryForCreation()
              : occasion == Occasion.UPDATE
                  ? policy.getExpiryForUpdate()
                  : policy.getExpiryForAccess());
    } catch (Exception failure) {
      if (warned.compareAndSet(false, true)) {
        String message =
            "the expiry policy of %s failed: where it does, new entries never expire and others"
                + " keep their deadline. This is logged once.";
        Log.warn(message.formatted(cache), failure);
      }
      return UNCHANGED;
    }
  }

  private static long nanos(@Nullable Duration duration) {
    if (duration == null) {
      return UNCHANGED;
    }
    return duration.isEternal()
        ? FOREVER
        : duration.getTimeUnit().toNanos(duration.getDurationAmount());
  }
}
