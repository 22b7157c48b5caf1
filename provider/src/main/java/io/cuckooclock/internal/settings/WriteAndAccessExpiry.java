package io.cuckooclock.internal.settings;

import java.io.Serializable;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import javax.cache.expiry.ExpiryPolicy;
import org.jspecify.annotations.Nullable;

/**
 * Expires an entry when it is too old or has been idle for too long, whichever comes first. The
 * standard's three questions cannot say that: the store knows this class, and lets no access take
 * an entry past the lifetime of its last write.
 */
public final class WriteAndAccessExpiry implements ExpiryPolicy, Serializable {
  private static final long serialVersionUID = 1L;

  private final long writeMillis;
  private final long accessMillis;

  WriteAndAccessExpiry(Duration afterWrite, Duration afterAccess) {
    this.writeMillis = afterAccess.isZero() ? 0 : afterWrite.toMillis();
    this.accessMillis = afterAccess.toMillis();
  }

  @Override
  public javax.cache.expiry.Duration getExpiryForCreation() {
    return new javax.cache.expiry.Duration(TimeUnit.MILLISECONDS, writeMillis);
  }

  @Override
  public javax.cache.expiry.Duration getExpiryForUpdate() {
    return getExpiryForCreation();
  }

  @Override
  public javax.cache.expiry.Duration getExpiryForAccess() {
    return new javax.cache.expiry.Duration(TimeUnit.MILLISECONDS, accessMillis);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof WriteAndAccessExpiry other
        && writeMillis == other.writeMillis
        && accessMillis == other.accessMillis;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(31 * writeMillis + accessMillis);
  }
}
