package io.cuckooclock.internal.stats;

import io.cuckooclock.Usage;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The usage, summed over the caches that have one URI and name. */
final class UsageBean implements UsageMXBean {
  private final List<Managed> caches;

  UsageBean(List<Managed> caches) {
    this.caches = caches;
  }

  @Override
  public long getEntries() {
    return usage().entries();
  }

  @Override
  public long getBytes() {
    return usage().bytes();
  }

  @Override
  public long getBudget() {
    return usage().budget().orElse(-1);
  }

  @Override
  public long getMaxEntries() {
    return usage().maxEntries().orElse(-1);
  }

  @Override
  public long getEvictions() {
    return usage().evictions();
  }

  @Override
  public long getExpirations() {
    return usage().expirations();
  }

  @Override
  public long getAdmissions() {
    return usage().admissions();
  }

  @Override
  public long getRefusals() {
    return usage().refusals();
  }

  @Override
  public long getOversizedRefusals() {
    return usage().oversizedRefusals();
  }

  @Override
  public long getCopyFailures() {
    return usage().copyFailures();
  }

  @Override
  public long getRefreshes() {
    return usage().refreshes();
  }

  @Override
  public long getFailedRefreshes() {
    return usage().failedRefreshes();
  }

  @Override
  public long getLoadsInFlight() {
    return usage().loadsInFlight();
  }

  @Override
  public long getFilterBytes() {
    return usage().filterBytes();
  }

  @Override
  public double getFilterLoad() {
    return usage().filterLoad();
  }

  @Override
  public double getHitRate() {
    return usage().hitRate().orElse(Double.NaN);
  }

  @Override
  public double getHitRateAtTwiceTheBudget() {
    return usage().hitRateAtTwiceTheBudget().orElse(Double.NaN);
  }

  @Override
  public double getMissCostMicros() {
    return usage()
        .missCost()
        .map(cost -> TimeUnit.NANOSECONDS.convert(cost) / 1e3)
        .orElse(Double.NaN);
  }

  @Override
  public long getTimeSavedMillis() {
    return TimeUnit.MILLISECONDS.convert(usage().timeSaved());
  }

  @Override
  public String getInvalidationState() {
    return usage().invalidation().state().name();
  }

  @Override
  public boolean isDegraded() {
    return usage().invalidation().degraded();
  }

  @Override
  public long getMessagesSent() {
    return usage().invalidation().messagesSent();
  }

  @Override
  public long getMessagesReceived() {
    return usage().invalidation().messagesReceived();
  }

  @Override
  public long getMessagesDropped() {
    return usage().invalidation().messagesDropped();
  }

  @Override
  public long getResynchronizations() {
    return usage().invalidation().resynchronizations();
  }

  private Usage usage() {
    return caches.stream()
        .map(Managed::usage)
        .reduce(UsageSnapshot::plus)
        .orElseThrow(Beans::closed);
  }
}
