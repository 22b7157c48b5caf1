package io.cuckooclock.internal.stats;

import io.cuckooclock.Usage;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;

/**
 * The usage of any number of caches.
 *
 * @param reads since the caches were created
 * @param recent in the last minute or so
 * @param budgets the caches' budgets by number, so that a shared one counts once
 */
public record UsageSnapshot(
    long entries,
    long bytes,
    OptionalLong maxEntries,
    long evictions,
    long expirations,
    long admissions,
    long refusals,
    long oversizedRefusals,
    Reads reads,
    Reads recent,
    long puts,
    long removals,
    LoadCounters.Figures loads,
    Costs costs,
    Map<Long, BudgetFigures> budgets,
    Invalidation invalidation)
    implements Usage {

  /** The link of a node that is the only one. */
  public static final Invalidation NO_LINK = new Link(Invalidation.State.OFF, false, 0, 0, 0, 0);

  /** A budget's own figures. Its bytes are 0 unless it is limited by bytes. */
  public record BudgetFigures(long bytes, long filterBytes, long filterSize, long filterCapacity) {}

  /** The time of so many misses whose cost is known, and what hits have saved, in microseconds. */
  record Costs(double misses, double spent, double saved) {
    static final Costs UNKNOWN = new Costs(0, 0, 0);

    /** Without statistics no misses are counted, and the cache then weighs as one. */
    static Costs of(MissCost cost, long hits, long misses) {
      double mean = cost.meanMicros();
      double weight = (double) Math.max(1, misses);
      return Double.isNaN(mean)
          ? UNKNOWN
          : new Costs(weight, weight * mean, cost.savedMicros(hits));
    }

    Costs plus(Costs other) {
      return new Costs(misses + other.misses, spent + other.spent, saved + other.saved);
    }
  }

  /** The figures of the link to other nodes. */
  public record Link(
      State state,
      boolean degraded,
      long messagesSent,
      long messagesReceived,
      long messagesDropped,
      long resynchronizations)
      implements Invalidation {
    /** The generated method would pin this class's loader. */
    @Override
    public String toString() {
      return "%s%s, %d messages sent, %d received, %d dropped, %d resynchronizations"
          .formatted(
              state,
              degraded ? " (DEGRADED)" : "",
              messagesSent,
              messagesReceived,
              messagesDropped,
              resynchronizations);
    }
  }

  /** The usage of no cache. */
  public static UsageSnapshot empty(Invalidation link) {
    return ofAccount(0, 0, OptionalLong.empty(), 0, 0, Map.of())
        .with(new Counters(() -> 0, null, false, () -> 0), link);
  }

  /** The sum of one or more. It goes by halves, as each step copies the map of budgets. */
  public static UsageSnapshot sum(List<UsageSnapshot> parts) {
    int half = parts.size() / 2;
    return half == 0
        ? parts.get(0)
        : sum(parts.subList(0, half)).plus(sum(parts.subList(half, parts.size())));
  }

  /** What a budget knows of a cache. */
  public static UsageSnapshot ofAccount(
      long entries,
      long bytes,
      OptionalLong maxEntries,
      long admissions,
      double missesSavedByTwice,
      Map<Long, BudgetFigures> budgets) {
    return new UsageSnapshot(
        entries,
        bytes,
        maxEntries,
        0,
        0,
        admissions,
        0,
        0,
        new Reads(0, 0, missesSavedByTwice),
        Reads.NONE,
        0,
        0,
        LoadCounters.Figures.NONE,
        Costs.UNKNOWN,
        budgets,
        NO_LINK);
  }

  /** Completes {@link #ofAccount} with what the cache has counted. */
  public UsageSnapshot with(Counters counters, Invalidation link) {
    Reads lately = counters.recentReads();
    long hit = counters.total(CounterStripe.HITS);
    long missed = counters.total(CounterStripe.MISSES);
    return new UsageSnapshot(
        entries,
        bytes,
        maxEntries,
        counters.evictions.sum(),
        counters.expirations.sum(),
        admissions,
        counters.refusals.sum(),
        counters.oversized.sum(),
        Reads.of(hit, missed, missesSavedByTwice()),
        Double.isNaN(missesSavedByTwice()) ? lately.withoutEstimate() : lately,
        counters.total(CounterStripe.PUTS),
        counters.total(CounterStripe.REMOVALS),
        counters.loads().figures(),
        Costs.of(counters.missCost(), hit, missed),
        budgets,
        link);
  }

  public double missesSavedByTwice() {
    return reads.missesSavedByTwice();
  }

  public long filterSize() {
    return sum(BudgetFigures::filterSize);
  }

  public long filterCapacity() {
    return sum(BudgetFigures::filterCapacity);
  }

  /** The sum, with this one's link. */
  public UsageSnapshot plus(UsageSnapshot other) {
    Map<Long, BudgetFigures> allBudgets = new HashMap<>(budgets);
    allBudgets.putAll(other.budgets);
    return new UsageSnapshot(
        entries + other.entries,
        bytes + other.bytes,
        OptionalLong.empty(),
        evictions + other.evictions,
        expirations + other.expirations,
        admissions + other.admissions,
        refusals + other.refusals,
        oversizedRefusals + other.oversizedRefusals,
        reads.plus(other.reads),
        recent.plus(other.recent),
        puts + other.puts,
        removals + other.removals,
        loads.plus(other.loads),
        costs.plus(other.costs),
        allBudgets,
        invalidation);
  }

  @Override
  public long copyFailures() {
    return loads.copyFailures();
  }

  @Override
  public long refreshes() {
    return loads.refreshes();
  }

  @Override
  public long failedRefreshes() {
    return loads.failedRefreshes();
  }

  @Override
  public long loadsInFlight() {
    return loads.inFlight();
  }

  @Override
  public OptionalLong budget() {
    long sum = sum(BudgetFigures::bytes);
    return sum == 0 ? OptionalLong.empty() : OptionalLong.of(sum);
  }

  @Override
  public long filterBytes() {
    return sum(BudgetFigures::filterBytes);
  }

  @Override
  public double filterLoad() {
    return filterCapacity() == 0 ? 0 : (double) filterSize() / filterCapacity();
  }

  @Override
  public long hits() {
    return reads.hits();
  }

  @Override
  public long misses() {
    return reads.misses();
  }

  @Override
  public OptionalDouble hitRate() {
    return reads.hitRate();
  }

  @Override
  public OptionalDouble hitRateAtTwiceTheBudget() {
    return reads.hitRateAtTwiceTheBudget();
  }

  @Override
  public OptionalDouble recentHitRate() {
    return recent.hitRate();
  }

  @Override
  public OptionalDouble recentHitRateAtTwiceTheBudget() {
    return recent.hitRateAtTwiceTheBudget();
  }

  public long recentReads() {
    return recent.count();
  }

  @Override
  public Optional<Duration> missCost() {
    return costs.misses == 0 ? Optional.empty() : Optional.of(ofMicros(costs.spent / costs.misses));
  }

  @Override
  public Duration timeSaved() {
    return ofMicros(costs.saved);
  }

  @Override
  public String toString() {
    return "Usage[entries=%d, bytes=%d, evictions=%d, expirations=%d, admissions=%d, refusals=%d]"
        .formatted(entries, bytes, evictions, expirations, admissions, refusals);
  }

  private static Duration ofMicros(double micros) {
    return Duration.ofSeconds((long) (micros / 1e6), Math.round(micros % 1e6 * 1e3));
  }

  private long sum(ToLongFunction<BudgetFigures> figure) {
    return budgets.values().stream().mapToLong(figure).sum();
  }
}
