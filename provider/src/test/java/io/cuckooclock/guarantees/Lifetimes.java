package io.cuckooclock.guarantees;

import io.cuckooclock.CuckooClockConfiguration;
import java.util.concurrent.TimeUnit;
import javax.cache.expiry.Duration;
import javax.cache.expiry.ExpiryPolicy;

/** An expiry policy of a user's own class, which the cache must therefore ask every time. */
record Lifetimes(Duration creation, Duration access, Duration update, Runnable whenAsked)
    implements ExpiryPolicy {

  static Lifetimes of(Duration creation, Duration access, Duration update) {
    return new Lifetimes(creation, access, update, () -> {});
  }

  static Lifetimes afterCreation(Duration creation) {
    return of(creation, null, null);
  }

  static Duration seconds(long seconds) {
    return new Duration(TimeUnit.SECONDS, seconds);
  }

  static Duration millis(long millis) {
    return new Duration(TimeUnit.MILLISECONDS, millis);
  }

  Lifetimes whenAsked(Runnable action) {
    return new Lifetimes(creation, access, update, action);
  }

  <K, V> CuckooClockConfiguration<K, V> applyTo(CuckooClockConfiguration<K, V> configuration) {
    return configuration.setExpiryPolicyFactory(() -> this);
  }

  @Override
  public Duration getExpiryForCreation() {
    whenAsked.run();
    return creation;
  }

  @Override
  public Duration getExpiryForAccess() {
    whenAsked.run();
    return access;
  }

  @Override
  public Duration getExpiryForUpdate() {
    whenAsked.run();
    return update;
  }
}
