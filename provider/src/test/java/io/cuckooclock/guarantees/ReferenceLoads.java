package io.cuckooclock.guarantees;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Asynchronous loads and refresh for the {@link ReferenceCache}, as plainly as the manual has them.
 */
final class ReferenceLoads {
  private static final long HANG = 60_000;

  /** Those that have not ended, the oldest first. */
  final List<Flight> flights = new ArrayList<>();

  long refreshes;
  long failedRefreshes;

  private final ReferenceCache cache;
  private final Map<Integer, Flight> current = new HashMap<>();
  private final Map<Integer, Wait> waits = new HashMap<>();
  private long refreshAge;
  private long window = -1;

  static final class Flight {
    final CompletableFuture<String> outcome = new CompletableFuture<>();
    int key;
    long start;
    String replaces;
  }

  /** A time before which a key is not refreshed: for a refresh, or with none for a pause. */
  private record Wait(long until, Flight refresh) {}

  ReferenceLoads(ReferenceCache cache) {
    this.cache = cache;
  }

  void refreshAfter(long age, long lifetime) {
    refreshAge = age;
    window = lifetime - age;
  }

  CompletableFuture<String> getAsync(int key) {
    if (cache.look(key)) {
      String value = cache.access(key);
      refreshIfDue(key);
      return completedFuture(value);
    }
    return (isLoading(key) ? current.get(key) : begin(key)).outcome;
  }

  /** For a key that is present, or that is not loading. */
  String get(int key, String computed) {
    boolean hit = cache.values.containsKey(key);
    String value = cache.get(key, k -> computed);
    Flight refresh = hit ? refreshIfDue(key) : null;
    if (refresh != null) {
      succeed(refresh, computed);
    } else if (!hit) {
      current.remove(key);
    }
    return refresh == null ? value : computed;
  }

  /** Whether a caller that missed the key would wait. */
  boolean isLoading(int key) {
    return current.containsKey(key) && cache.millis - current.get(key).start < HANG;
  }

  void succeed(Flight flight, String value) {
    String present = cache.values.get(flight.key);
    if (end(flight) && (present == null || isSame(present, flight.replaces))) {
      refreshes += flight.replaces == null ? 0 : 1;
      if (value != null) {
        cache.keep(flight.key, value, true);
      } else {
        cache.drop(flight.key);
      }
    }
    waits.values().removeIf(wait -> wait.refresh == flight);
    flight.outcome.complete(value);
  }

  void fail(Flight flight) {
    end(flight);
    if (waits.values().removeIf(wait -> wait.refresh == flight)) {
      failedRefreshes++;
      waits.put(flight.key, new Wait(cache.millis + Math.min(refreshAge, window / 4), null));
    }
    flight.outcome.completeExceptionally(new IllegalStateException());
  }

  /** The key was written or removed, or a load has taken the place of one that hangs. */
  void overtake(int key) {
    current.remove(key);
  }

  void overtakeAll() {
    current.clear();
  }

  private Flight refreshIfDue(int key) {
    Wait last = waits.get(key);
    if (window < 0
        || cache.millisLeft(key) > window
        || (last != null && cache.millis < last.until)) {
      return null;
    }
    waits.remove(key);
    failedRefreshes += last != null && last.refresh != null ? 1 : 0;
    if (isLoading(key)) {
      return null;
    }
    Flight refresh = begin(key);
    refresh.replaces = cache.values.get(key);
    waits.put(key, new Wait(cache.millis + HANG, refresh));
    return refresh;
  }

  private Flight begin(int key) {
    var flight = new Flight();
    flight.key = key;
    flight.start = cache.millis;
    flights.add(flight);
    current.put(key, flight);
    return flight;
  }

  /** Returns whether it was still current. */
  private boolean end(Flight flight) {
    flights.remove(flight);
    return current.remove(flight.key, flight);
  }

  @SuppressWarnings("ReferenceEquality") // An equal value may be a later load's.
  private static boolean isSame(String one, String other) {
    return one == other;
  }
}
