package io.cuckooclock.micrometer;

import static io.micrometer.core.instrument.binder.BaseUnits.BYTES;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import io.cuckooclock.Usage.Invalidation;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The meters of one cache or manager. The registry refers to it only weakly, so no function here
 * may capture it, or this object.
 *
 * @param <T> the cache or manager
 */
final class UsageMeters<T> {
  private static final String SECONDS = "seconds";

  private final MeterRegistry registry;
  private final T subject;
  private final Function<T, Usage> usage;
  private final Tags tags;
  private final List<Meter> meters = new ArrayList<>();

  private UsageMeters(MeterRegistry registry, T subject, Function<T, Usage> usage, Tags tags) {
    this.registry = registry;
    this.subject = subject;
    this.usage = usage;
    this.tags = tags;
  }

  static UsageMeters<?> ofCache(MeterRegistry registry, CuckooClockCache<?, ?> cache, Tags tags) {
    var meters =
        new UsageMeters<CuckooClockCache<?, ?>>(registry, cache, CuckooClockCache::usage, tags);
    meters.gauge("cache.size", "Entries held", null, Usage::entries);
    meters.counter("cache.gets", "Reads", Usage::hits, "result", "hit");
    meters.counter("cache.gets", "Reads", Usage::misses, "result", "miss");
    meters.counter("cache.puts", "Writes", Usage::puts);
    meters.counter("cache.removals", "Entries that the application removed", Usage::removals);
    meters.counter("cache.evictions", "Entries that left to free space", Usage::evictions);
    meters.counter("cache.expirations", "Entries that expired", Usage::expirations);
    meters.counter("cache.refusals", "Writes that were not stored", Usage::refusals);
    meters.counter(
        "cache.copy.failures",
        "Results of methods that could not be copied, and so were not cached",
        Usage::copyFailures);
    meters.counter("cache.refreshes", "Refreshes", Usage::refreshes, "result", "success");
    meters.counter("cache.refreshes", "Refreshes", Usage::failedRefreshes, "result", "failure");
    meters.gauge("cache.loads.in.flight", "Loads under way", null, Usage::loadsInFlight);
    meters.gauge("cache.bytes", "Heap charged to the cache", BYTES, Usage::bytes);
    meters.gauge(
        "cache.budget", "The budget, which other caches may share", BYTES, UsageMeters::budget);
    meters.gauge(
        "cache.hit.rate", "Share of reads that hit", null, now -> now.hitRate().orElse(Double.NaN));
    meters.gauge(
        "cache.hit.rate.at.twice.budget",
        "Estimated share of reads that would have hit with twice the limit",
        null,
        now -> now.hitRateAtTwiceTheBudget().orElse(Double.NaN));
    meters.gauge(
        "cache.hit.rate.recent",
        "Share of the last minute's reads that hit",
        null,
        now -> now.recentHitRate().orElse(Double.NaN));
    meters.gauge(
        "cache.hit.rate.recent.at.twice.budget",
        "Estimated share of the last minute's reads that would have hit with twice the limit",
        null,
        now -> now.recentHitRateAtTwiceTheBudget().orElse(Double.NaN));
    meters.gauge(
        "cache.miss.cost",
        "Mean time from a miss until its key is filled",
        SECONDS,
        now -> now.missCost().map(UsageMeters::seconds).orElse(Double.NaN));
    meters.counterIn(
        SECONDS,
        "cache.time.saved",
        "Time that the hits would have taken as misses",
        now -> seconds(now.timeSaved()));
    return meters;
  }

  static UsageMeters<?> ofManager(MeterRegistry registry, CuckooClockManager manager, Tags tags) {
    var meters = new UsageMeters<>(registry, manager, CuckooClockManager::usage, tags);
    meters.gauge("cuckooclock.bytes", "Heap charged to all caches", BYTES, Usage::bytes);
    meters.gauge("cuckooclock.budget", "The sum of all budgets", BYTES, UsageMeters::budget);
    if (manager.usage().invalidation().state() == Invalidation.State.OFF) {
      return meters;
    }
    meters.messages("sent", Invalidation::messagesSent);
    meters.messages("received", Invalidation::messagesReceived);
    meters.messages("dropped", Invalidation::messagesDropped);
    meters.counter(
        "cuckooclock.invalidation.resynchronizations",
        "Times that the node dropped all it held, as it may have missed a change",
        now -> now.invalidation().resynchronizations());
    meters.gauge(
        "cuckooclock.invalidation.in.step",
        "1 while the node is caching, 0 while it serves misses",
        null,
        now -> now.invalidation().state() == Invalidation.State.IN_STEP ? 1 : 0);
    meters.gauge(
        "cuckooclock.invalidation.degraded",
        "1 while only max-staleness-in-failure bounds what the node serves",
        null,
        now -> now.invalidation().degraded() ? 1 : 0);
    return meters;
  }

  Meter.Id firstId() {
    return meters.get(0).getId();
  }

  void remove() {
    meters.forEach(registry::remove);
  }

  private static double budget(Usage usage) {
    return usage.budget().isPresent() ? (double) usage.budget().getAsLong() : Double.NaN;
  }

  private static double seconds(Duration duration) {
    return duration.getSeconds() + duration.getNano() / 1e9;
  }

  private void messages(String result, ToDoubleFunction<Invalidation> count) {
    counter(
        "cuckooclock.invalidation.messages",
        "Messages between nodes, heartbeats included",
        now -> count.applyAsDouble(now.invalidation()),
        "result",
        result);
  }

  private void gauge(
      String name, String description, @Nullable String unit, ToDoubleFunction<Usage> figure) {
    meters.add(
        Gauge.builder(name, subject, new Reading<>(usage, figure, false))
            .description(description)
            .baseUnit(unit)
            .tags(tags)
            .register(registry));
  }

  private void counter(
      String name, String description, ToDoubleFunction<Usage> figure, String... ownTags) {
    counterIn(null, name, description, figure, ownTags);
  }

  private void counterIn(
      @Nullable String unit,
      String name,
      String description,
      ToDoubleFunction<Usage> figure,
      String... ownTags) {
    meters.add(
        FunctionCounter.builder(name, subject, new Reading<>(usage, figure, true))
            .description(description)
            .baseUnit(unit)
            .tags(tags.and(ownTags))
            .register(registry));
  }

  /** One figure. Once its subject is closed, a counter stays where it was and a gauge is NaN. */
  private static final class Reading<T> implements ToDoubleFunction<T> {
    private final Function<T, Usage> usage;
    private final ToDoubleFunction<Usage> figure;
    private final boolean counts;
    private volatile double last;

    Reading(Function<T, Usage> usage, ToDoubleFunction<Usage> figure, boolean counts) {
      this.usage = usage;
      this.figure = figure;
      this.counts = counts;
    }

    @Override
    public double applyAsDouble(T subject) {
      try {
        double now = figure.applyAsDouble(usage.apply(subject));
        last = now;
        return now;
      } catch (IllegalStateException closed) {
        return counts ? last : Double.NaN;
      }
    }
  }
}
