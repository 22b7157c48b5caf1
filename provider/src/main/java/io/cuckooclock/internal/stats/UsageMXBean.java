package io.cuckooclock.internal.stats;

/** {@link io.cuckooclock.Usage} on JMX. What is empty there is -1 or NaN here. */
public interface UsageMXBean {
  long getEntries();

  long getBytes();

  long getBudget();

  long getMaxEntries();

  long getEvictions();

  long getExpirations();

  long getAdmissions();

  long getRefusals();

  long getOversizedRefusals();

  long getCopyFailures();

  long getRefreshes();

  long getFailedRefreshes();

  long getLoadsInFlight();

  long getFilterBytes();

  double getFilterLoad();

  double getHitRate();

  double getHitRateAtTwiceTheBudget();

  double getMissCostMicros();

  long getTimeSavedMillis();

  String getInvalidationState();

  boolean isDegraded();

  long getMessagesSent();

  long getMessagesReceived();

  long getMessagesDropped();

  long getResynchronizations();
}
