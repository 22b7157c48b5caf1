package io.cuckooclock.internal.stats;

import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;

/**
 * One named value of a subject. JMX and the actuator read the same lists, and so show the same.
 * What is empty in {@link io.cuckooclock.Usage} is -1 or NaN here.
 */
public record Figure<T>(
    String name, String description, OpenType<?> type, Function<T, Object> reader) {

  /** Of a cache, or of all caches of a manager in sum. */
  public static final List<Figure<UsageSnapshot>> USAGE =
      List.of(
          whole("Entries", "Entries held", UsageSnapshot::entries),
          whole("Bytes", "Heap charged, in bytes", UsageSnapshot::bytes),
          whole("Budget", "The budget in bytes, or a sum of them", now -> now.budget().orElse(-1)),
          whole("MaxEntries", "The limit in entries", now -> now.maxEntries().orElse(-1)),
          whole("Hits", "Reads that found a value", UsageSnapshot::hits),
          whole("Misses", "Reads that found none", UsageSnapshot::misses),
          rate("HitRate", "Share of all reads that hit", UsageSnapshot::hitRate),
          rate(
              "HitRateAtTwiceTheBudget",
              "Estimated share of all reads that would have hit with twice the limit",
              UsageSnapshot::hitRateAtTwiceTheBudget),
          whole("RecentReads", "Reads in the last minute or so", UsageSnapshot::recentReads),
          rate("RecentHitRate", "Share of the recent reads that hit", UsageSnapshot::recentHitRate),
          rate(
              "RecentHitRateAtTwiceTheBudget",
              "Estimated share of the recent reads that would have hit with twice the limit",
              UsageSnapshot::recentHitRateAtTwiceTheBudget),
          real(
              "MissCostMicros",
              "Mean time from a miss until its key is filled",
              now ->
                  now.missCost()
                      .map(cost -> TimeUnit.NANOSECONDS.convert(cost) / 1e3)
                      .orElse(Double.NaN)),
          whole(
              "TimeSavedMillis",
              "Time that the hits would have taken as misses",
              now -> TimeUnit.MILLISECONDS.convert(now.timeSaved())),
          whole("Evictions", "Entries that left to free space", UsageSnapshot::evictions),
          whole("Expirations", "Entries that expired", UsageSnapshot::expirations),
          whole(
              "Admissions", "Writes of an absent key that were stored", UsageSnapshot::admissions),
          whole("Refusals", "Writes that were not stored", UsageSnapshot::refusals),
          whole("OversizedRefusals", "Writes that could not fit", UsageSnapshot::oversizedRefusals),
          whole("CopyFailures", "Results that could not be copied", UsageSnapshot::copyFailures),
          whole("Refreshes", "Refreshes that renewed their entry", UsageSnapshot::refreshes),
          whole("FailedRefreshes", "Refreshes that failed", UsageSnapshot::failedRefreshes),
          whole("LoadsInFlight", "Loads and refreshes under way", UsageSnapshot::loadsInFlight),
          whole("FilterBytes", "Bytes of the admission filter", UsageSnapshot::filterBytes),
          real("FilterLoad", "Share of the filter's slots in use", UsageSnapshot::filterLoad));

  /** Of the link to other nodes. */
  public static final List<Figure<UsageSnapshot>> LINK =
      List.of(
          new Figure<>(
              "InvalidationState",
              "OFF, IN_STEP or OUT_OF_STEP",
              SimpleType.STRING,
              now -> now.invalidation().state().name()),
          new Figure<>(
              "Degraded",
              "Whether only max-staleness-in-failure bounds what the node serves",
              SimpleType.BOOLEAN,
              now -> now.invalidation().degraded()),
          whole("MessagesSent", "Messages sent", now -> now.invalidation().messagesSent()),
          whole(
              "MessagesReceived",
              "Valid messages received",
              now -> now.invalidation().messagesReceived()),
          whole(
              "MessagesDropped",
              "Malformed or foreign messages",
              now -> now.invalidation().messagesDropped()),
          whole(
              "Resynchronizations",
              "Times that the node gave up all that it held",
              now -> now.invalidation().resynchronizations()));

  /** This figure, of something that leads to its subject. */
  public <S> Figure<S> of(Function<S, T> subject) {
    return new Figure<>(name, description, type, subject.andThen(reader));
  }

  private static Figure<UsageSnapshot> whole(
      String name, String description, ToLongFunction<UsageSnapshot> reader) {
    return new Figure<>(name, description, SimpleType.LONG, reader::applyAsLong);
  }

  private static Figure<UsageSnapshot> real(
      String name, String description, ToDoubleFunction<UsageSnapshot> reader) {
    return new Figure<>(name, description, SimpleType.DOUBLE, reader::applyAsDouble);
  }

  private static Figure<UsageSnapshot> rate(
      String name, String description, Function<UsageSnapshot, OptionalDouble> reader) {
    return real(name, description, now -> reader.apply(now).orElse(Double.NaN));
  }
}
