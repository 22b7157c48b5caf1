package io.cuckooclock.spring.boot;

import io.cuckooclock.internal.spring.Actuator;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;

/**
 * The actuator's endpoint. Boot 3.5 takes a parameter for optional only if it bears Spring's own
 * {@code Nullable}.
 */
@Endpoint(id = "cuckooclock")
class CuckooClockEndpoint {
  private final Actuator actuator;

  CuckooClockEndpoint(Actuator actuator) {
    this.actuator = actuator;
  }

  /** Boot writes an {@link OperationResponseBody} without the application's JSON settings. */
  @ReadOperation
  public Map<String, Object> report() {
    return OperationResponseBody.of(actuator.report());
  }

  /** Clears the cache, with no answer, or else evicts the key. */
  @DeleteOperation
  public @Nullable Map<String, Object> evict(
      @Selector String name, @org.springframework.lang.Nullable @Nullable String key) {
    if (key == null) {
      actuator.clear(name);
      return null;
    }
    return Map.of("evicted", actuator.evict(name, key));
  }

  @WriteOperation
  public Map<String, Object> resize(String budget) {
    return Map.of("budget", actuator.resizeBudget(budget));
  }
}
