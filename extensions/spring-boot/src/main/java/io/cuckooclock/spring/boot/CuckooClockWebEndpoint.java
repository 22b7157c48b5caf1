package io.cuckooclock.spring.boot;

import static org.springframework.boot.actuate.endpoint.web.WebEndpointResponse.STATUS_BAD_REQUEST;
import static org.springframework.boot.actuate.endpoint.web.WebEndpointResponse.STATUS_NOT_FOUND;
import static org.springframework.boot.actuate.endpoint.web.WebEndpointResponse.STATUS_NO_CONTENT;

import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.actuate.endpoint.web.annotation.EndpointWebExtension;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;

/**
 * What HTTP adds to the endpoint: the page, names with slashes, and errors that give their cause,
 * which Boot's own error pages leave out.
 */
@EndpointWebExtension(endpoint = CuckooClockEndpoint.class)
class CuckooClockWebEndpoint {
  private final CuckooClockEndpoint endpoint;

  CuckooClockWebEndpoint(CuckooClockEndpoint endpoint) {
    this.endpoint = endpoint;
  }

  /** It is the same for everyone, and asks its own address for the report. */
  @ReadOperation(produces = "text/html")
  public Resource page() {
    return new ClassPathResource("report.html", CuckooClockWebEndpoint.class);
  }

  /** Replaces the endpoint's own operation, which would be the closer match for a plain name. */
  @DeleteOperation
  public WebEndpointResponse<Map<String, Object>> evict(
      @Selector String name, @org.springframework.lang.Nullable @Nullable String key) {
    return answer(() -> endpoint.evict(name, key));
  }

  /**
   * Evicts a key, or empties the cache.
   *
   * @param cache the name, if a path cannot carry it: servers reject or rewrite some characters
   */
  @DeleteOperation
  public WebEndpointResponse<Map<String, Object>> evictByAnyName(
      @Selector(match = Selector.Match.ALL_REMAINING) String[] name,
      @org.springframework.lang.Nullable @Nullable String cache,
      @org.springframework.lang.Nullable @Nullable String key) {
    if ((name.length > 0) == (cache != null)) {
      return error(STATUS_BAD_REQUEST, "name one cache, either in the path or as ?cache=NAME");
    }
    return answer(() -> endpoint.evict(cache != null ? cache : String.join("/", name), key));
  }

  @WriteOperation
  public WebEndpointResponse<Map<String, Object>> resize(
      @org.springframework.lang.Nullable @Nullable String budget) {
    return budget == null
        ? error(STATUS_BAD_REQUEST, "send the new budget, as in {\"budget\": \"128MB\"}")
        : answer(() -> endpoint.resize(budget));
  }

  private static WebEndpointResponse<Map<String, Object>> answer(
      Supplier<@Nullable Map<String, Object>> operation) {
    try {
      Map<String, Object> result = operation.get();
      return result == null
          ? new WebEndpointResponse<>(STATUS_NO_CONTENT)
          : new WebEndpointResponse<>(result);
    } catch (NoSuchElementException e) {
      return error(STATUS_NOT_FOUND, String.valueOf(e.getMessage()));
    } catch (IllegalArgumentException e) {
      return error(STATUS_BAD_REQUEST, String.valueOf(e.getMessage()));
    }
  }

  private static WebEndpointResponse<Map<String, Object>> error(int status, String cause) {
    return new WebEndpointResponse<>(Map.of("error", cause), status);
  }
}
