package io.cuckooclock.internal.settings;

import io.cuckooclock.internal.support.Callbacks;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import javax.cache.configuration.Factory;
import javax.cache.configuration.FactoryBuilder;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;
import org.jspecify.annotations.Nullable;

/**
 * Which caches can refresh. An entry's age is known only from its deadline, so that must lie a
 * fixed time after its write, and later than the refresh.
 */
final class RefreshRule {
  private static final Set<Class<?>> FROM_THE_WRITE =
      Set.of(CreatedExpiryPolicy.class, ModifiedExpiryPolicy.class, WriteAndAccessExpiry.class);
  private static final Set<Class<?>> NOT_FROM_THE_WRITE =
      Set.of(EternalExpiryPolicy.class, AccessedExpiryPolicy.class, TouchedExpiryPolicy.class);

  private RefreshRule() {}

  /** Why a cache with this expiry cannot refresh at this age, and what to write; null if it can. */
  static @Nullable String objection(Duration age, Factory<ExpiryPolicy> expiry) {
    ExpiryPolicy policy = new Callbacks().create(expiry);
    if (!(expiry instanceof FactoryBuilder.SingletonFactory)) {
      Callbacks.closeQuietly(policy); // the cache makes its own
    }
    long ageNanos = TimeUnit.NANOSECONDS.convert(age);
    String needed =
        "an \"expire-after-write\" longer than "
            + describe(ageNanos)
            + " (in code, a ModifiedExpiryPolicy or CreatedExpiryPolicy)";
    boolean fromTheWrite = FROM_THE_WRITE.contains(policy.getClass());
    if (!fromTheWrite && !NOT_FROM_THE_WRITE.contains(policy.getClass())) {
      return "refresh-after-write cannot tell an entry's age under the expiry policy %s; replace that with %s, or drop the refresh"
          .formatted(policy.getClass().getName(), needed);
    }
    javax.cache.expiry.Duration lifetime = policy.getExpiryForCreation();
    if (!fromTheWrite || lifetime == null || lifetime.isEternal()) {
      return "refresh-after-write needs a lifetime that counts from the write; add " + needed;
    }
    long lifetimeNanos = lifetime.getTimeUnit().toNanos(lifetime.getDurationAmount());
    if (lifetimeNanos == Long.MAX_VALUE) {
      return "refresh-after-write needs a lifetime that ends; give one of less than 292 years";
    }
    return ageNanos < lifetimeNanos
        ? null
        : "entries expire after %s, before refresh-after-write renews them; write a shorter refresh-after-write, or %s"
            .formatted(describe(lifetimeNanos), needed);
  }

  private static String describe(long nanos) {
    long millis = TimeUnit.NANOSECONDS.toMillis(nanos);
    if (millis == 0 || millis % 1000 != 0) {
      return millis + "ms";
    }
    return millis % 60_000 == 0 ? millis / 60_000 + "m" : millis / 1000 + "s";
  }
}
