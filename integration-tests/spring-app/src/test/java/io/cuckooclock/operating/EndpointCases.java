package io.cuckooclock.operating;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockManager;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.integration.CacheWriter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.util.UriUtils;

/** What the endpoint does on either web stack. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class EndpointCases {
  static final String EXPOSED =
      "--management.endpoints.web.exposure.include=cuckooclock,health,caches";
  static final String BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";

  Served served;
  CuckooClockManager manager;

  abstract Served start(String... arguments);

  @BeforeAll
  void open() {
    served =
        start(
            EXPOSED,
            "--management.endpoint.health.show-details=always",
            "--spring.jackson.property-naming-strategy=SNAKE_CASE",
            "--cuckooclock.budget=8MB",
            "--cuckooclock.cache.pri*.expireAfterWrite=10m");
    manager = served.context.getBean(CuckooClockManager.class);
  }

  @AfterAll
  void close() {
    served.close();
  }

  Cache<Object, Object> create(String name) {
    return manager.createCache(name, new MutableConfiguration<>());
  }

  @Test
  void theReportHasFiguresAndSettingsButNoKeyOrValue() {
    Cache<Object, Object> prices = create("prices");
    prices.get("secret key");
    prices.put("secret key", "secret value");
    prices.get("secret key");

    Map<String, Object> shown = served.get("/cuckooclock", "caches", "prices");

    assertThat(shown)
        .containsEntry("entries", 1)
        .containsEntry("limit", "shared")
        .doesNotContainKey("maxEntries")
        .containsEntry("recentHitRate", 0.5)
        .containsEntry("recentHitRateAtTwiceTheBudget", 0.5)
        .containsKeys("bytes", "missCostMicros");
    assertThat(served.get("/cuckooclock", "caches", "prices", "settings", "expire-after-write"))
        .containsEntry("value", "10m")
        .containsEntry("origin", "\"commandLineArgs\"")
        .containsEntry("property", "cuckooclock.cache.pri*.expire-after-write");
    assertThat(served.send("GET", "/cuckooclock").body()).doesNotContain("secret", "NaN");
  }

  @Test
  void onlyABrowserGetsThePage() {
    create("<script>alert(1)</script>");

    Served.Answer page = served.send("GET", "/cuckooclock", BROWSER, "");

    assertThat(page.contentType()).startsWith("text/html");
    assertThat(page.body())
        .contains("Who holds the shared budget", "default-src 'none'")
        .doesNotContain("alert(1)", "innerHTML", "http:", "https:");
    for (String accept : List.of("*/*", "application/json", "application/json, text/plain, */*")) {
      assertThat(served.send("GET", "/cuckooclock", accept, "").body()).startsWith("{\"budget\":");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a/b/c", "a.Book.json", "a b", "a#b", "\"a\"'", "a,b", "a+b?&", "5%", "книги"})
  void aNameInThePathIsEvictedFromAndCleared(String name) {
    String path = "/cuckooclock/" + UriUtils.encode(name, UTF_8).replace("%2F", "/");
    evictsAndClears(create(name), path + "?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "..", "/a//b/", "a;b, c\\d\n"})
  void soIsOneThatOnlyTheQueryCanCarry(String name) {
    evictsAndClears(create(name), "/cuckooclock?cache=" + UriUtils.encode(name, UTF_8) + "&");
  }

  private void evictsAndClears(Cache<Object, Object> cache, String address) {
    cache.putAll(Map.of(7L, "seven", "a,b c", "text", "kept", "kept"));

    assertThat(served.send("DELETE", address + "key=7").body()).isEqualTo("{\"evicted\":1}");
    assertThat(served.send("DELETE", address + "key=a,b%20c").body()).isEqualTo("{\"evicted\":1}");
    assertThat(served.send("DELETE", address + "key=").body()).isEqualTo("{\"evicted\":0}");
    assertThat(cache).extracting(Cache.Entry::getKey).containsExactly("kept");
    assertThat(served.send("DELETE", address).statusCode()).isEqualTo(204);
    assertThat(cache).isEmpty();
  }

  @Test
  void aMistakeChangesNothingAndIsExplainedWithoutItsKey() {
    Cache<Long, String> typed =
        manager.createCache(
            "typed", new MutableConfiguration<Long, String>().setTypes(Long.class, String.class));
    typed.put(1L, "kept");

    refused(served.send("DELETE", "/cuckooclock/unknown?key=secret"), 404, "there is no cache");
    refused(served.send("DELETE", "/cuckooclock/typed?key=secret"), 400, "java.lang.Long");
    refused(served.send("DELETE", "/cuckooclock"), 400, "name one cache");
    refused(resize("{}"), 400, "send the new budget");
    refused(resize("{\"budget\": 128}"), 400, "did you mean 128MB?");
    refused(resize("{\"budget\": \"999TB\"}"), 400, "more than the maximum heap");

    assertThat(typed).hasSize(1);
    assertThat(manager.getCacheNames()).doesNotContain("unknown");
    assertThat(served.get("/cuckooclock")).containsEntry("budget", 8 << 20);
  }

  @Test
  void theBudgetIsResized() {
    assertThat(resize("{\"budget\": \"16MB\"}").body()).isEqualTo("{\"budget\":16777216}");

    assertThat(manager.usage().budget()).hasValue(16 << 20);
    assertThat(served.get("/cuckooclock", "settings", "budget")).containsEntry("value", "16 MB");
    resize("{\"budget\": \"8MB\"}");
  }

  @Test
  @SuppressWarnings("unchecked")
  void bootsCachesEndpointFollowsTheOpenCachesAndCallsNoWriter() {
    List<String> calls = new CopyOnWriteArrayList<>();
    var writer =
        (CacheWriter<Object, Object>)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {CacheWriter.class},
                (proxy, method, arguments) -> calls.add(method.getName()));
    Cache<Object, Object> orders =
        manager.createCache(
            "orders",
            new MutableConfiguration<>().setCacheWriterFactory(() -> writer).setWriteThrough(true));

    for (String path : List.of("/caches", "/caches/orders", "/cuckooclock/orders?key=1")) {
      orders.put(1, "one");
      assertThat(served.send("DELETE", path).statusCode()).isBetween(200, 204);
      assertThat(orders).isEmpty();
    }

    assertThat(calls).containsOnly("write");
    assertThat(listedByBoot()).containsKey("orders");
    manager.destroyCache("orders");
    assertThat(listedByBoot()).doesNotContainKey("orders");
  }

  Map<String, Object> listedByBoot() {
    return served.get("/caches", "cacheManagers", "cacheManager", "caches");
  }

  private Served.Answer resize(String json) {
    return served.send("POST", "/cuckooclock", "*/*", json);
  }

  private static void refused(Served.Answer response, int status, String cause) {
    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(response.body()).contains(cause).doesNotContain("secret");
  }
}
