package io.cuckooclock.internal.store;

import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.internal.settings.WriteAndAccessExpiry;
import io.cuckooclock.internal.support.Log;
import io.cuckooclock.internal.table.DualEntry;
import io.cuckooclock.internal.table.EntryKind;
import io.cuckooclock.internal.table.TimedEntry;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;
import org.jspecify.annotations.Nullable;

/**
 * All of a cache's timing, in nanoseconds: the expiry policy's answers, the deadline that a write
 * gives, and when an entry is due for refresh. The standard's own policies are asked only once.
 *
 * <p>An entry does not know its age. It is due once the time left to its write's deadline is at
 * most the <em>refresh window</em>, which is the lifetime less the refresh age.
 */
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
          TouchedExpiryPolicy.class,
          WriteAndAccessExpiry.class);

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
  private final double jitter;

  /** {@link #FOREVER} if the cache does not refresh. */
  private final long refreshAge;

  ExpiryCalculator(ExpiryPolicy policy, CuckooClockConfiguration<?, ?> settings, String cache) {
    this.policy = policy;
    this.cache = cache;
    boolean constant = CONSTANT_POLICIES.contains(policy.getClass());
    creation = constant ? ask(Occasion.CREATION) : ASK;
    update = constant ? ask(Occasion.UPDATE) : ASK;
    access = constant ? ask(Occasion.ACCESS) : ASK;
    jitter = settings.getExpiryJitter().orElse(0);
    refreshAge = settings.getRefreshAfterWrite().map(TimeUnit.NANOSECONDS::convert).orElse(FOREVER);
    if (jitter > 0 && !isTimed()) {
      Log.warn(
          cache + " is eternal, so its expiry-jitter does nothing; give it an expire-after-write");
    }
  }

  /** Saturates, so a huge lifetime is an eternal one. */
  public static long deadline(long now, long lifetime) {
    return lifetime >= TimedEntry.NEVER - now ? TimedEntry.NEVER : now + lifetime;
  }

  /** Whether entries need room for a deadline. */
  boolean isTimed() {
    return !(policy instanceof EternalExpiryPolicy);
  }

  EntryKind entryKind() {
    if (policy instanceof WriteAndAccessExpiry) {
      return EntryKind.DUAL;
    }
    return isTimed() ? EntryKind.TIMED : EntryKind.ETERNAL;
  }

  public ExpiryPolicy policy() {
    return policy;
  }

  public boolean refreshes() {
    return refreshAge != FOREVER;
  }

  public long refreshAge() {
    return refreshAge;
  }

  /** For a cache that refreshes: how long an entry is due before it expires. */
  public long refreshWindow() {
    return creation - refreshAge;
  }

  /** For a cache that refreshes. */
  boolean isDue(TimedEntry<?, ?> entry, long now) {
    return entry.writeDeadline() <= deadline(now, refreshWindow());
  }

  /** The time until which a hit need neither expire nor refresh an entry with this deadline. */
  long freshUntil(long deadline) {
    return refreshes() && deadline != TimedEntry.DEAD ? deadline - refreshWindow() : deadline;
  }

  /**
   * Starts the lifetime of the value that the owner has just stored.
   *
   * @param exact whether neither jitter nor idleness may shorten it
   * @return the deadline for the owner to store next
   */
  long start(TimedEntry<?, ?> entry, long now, long lifetime, boolean exact) {
    long deadline = deadline(now, exact ? lifetime : jittered(lifetime));
    if (entry instanceof DualEntry<?, ?> dual) {
      dual.setWriteDeadline(deadline);
      return exact ? deadline : Math.min(deadline, deadline(now, jittered(access)));
    }
    return deadline;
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

  private long jittered(long lifetime) {
    if (jitter == 0 || lifetime == FOREVER) {
      return lifetime;
    }
    double share = jitter * ThreadLocalRandom.current().nextDouble();
    return lifetime - (long) (share * (double) Math.min(lifetime, refreshAge));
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
