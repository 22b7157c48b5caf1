package io.cuckooclock.internal.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.guarantees.Store;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.event.CacheEntryRemovedListener;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An operator with nothing but a JMX client. */
public class ManagerBeanTest {
  /** As a client would write it. */
  public interface ManagerMBean {
    long getSharedBudget();

    long getSharedBytes();

    long getEntries();

    double getRecentHitRate();

    String getInvalidationState();

    boolean isDegraded();

    TabularData getSettings();

    TabularData getCaches();

    void clear(String cache);

    long evict(String cache, String key);

    long resizeBudget(String size);
  }

  private static final String FILE =
      """
      cuckooclock.budget = 1MB
      cuckooclock.cache.books.statistics = true
      cuckooclock.cache.b*.expire-after-write = 90m
      cuckooclock.cache.b*.expire-after-access = 10m
      cuckooclock.cache.*.refresh-after-write = 1m
      cuckooclock.caches = books
      cuckooclock.expiry-check = fast
      """;

  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private CacheManager manager;
  private Cache<Object, Object> books;
  private ObjectName name;
  private ManagerMBean bean;

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    var uri = Files.writeString(folder.resolve("shop.properties"), FILE).toUri();
    var given = new Properties();
    given.setProperty("cuckooclock.cache.books.reserve", "64KB");
    manager = new CuckooClockCachingProvider().getCacheManager(uri, null, given);
    books = manager.getCache("books");
    name = new ObjectName("io.cuckooclock:type=Manager,name=" + uri.toString().replace(':', '.'));
    bean = JMX.newMBeanProxy(server, name, ManagerMBean.class);
  }

  @AfterEach
  void close() {
    manager.close();
  }

  @Test
  void itShowsEveryCacheAlsoThoseWithoutBeans() {
    manager.createCache("plain", new MutableConfiguration<>()).put(1, "one");
    manager.createCache("own", new CuckooClockConfiguration<>().setMaxEntries(5)).put(1, "one");
    books.put(1, "one");
    books.get(1);
    books.get(2);

    assertThat(bean.getEntries()).isEqualTo(3);
    assertThat(bean.getRecentHitRate()).isEqualTo(0.5);
    assertThat(bean.getInvalidationState()).isEqualTo("OFF");
    assertThat(bean.isDegraded()).isFalse();
    assertThat(cache("books").get("RecentReads")).isEqualTo(2L);
    assertThat(cache("own").getAll(new String[] {"Limit", "MaxEntries", "RecentHitRate"}))
        .containsExactly("entries", 5L, Double.NaN);
    assertThat(bean.getSharedBytes())
        .isEqualTo((long) cache("books").get("Bytes") + (long) cache("plain").get("Bytes"));
  }

  @Test
  void itIsRegisteredWhileAnyCacheHasBeans() {
    manager.enableManagement("books", true);
    manager.enableStatistics("books", false);
    assertThat(server.isRegistered(name)).isTrue();
    manager.enableManagement("books", false);
    assertThat(server.isRegistered(name)).isFalse();
    manager.enableStatistics("books", true);
    assertThat(server.isRegistered(name)).isTrue();
    manager.close();
    assertThat(server.isRegistered(name)).isFalse();
  }

  @Test
  void eachSettingNamesItsOrigin() {
    manager.createCache(
        "coded",
        new CuckooClockConfiguration<>()
            .setMaxEntries(5)
            .setExpiryJitter(0.1)
            .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Duration.ONE_HOUR)));
    manager.createCache("eternal", new MutableConfiguration<>());
    manager.createCache("default-update-timestamps-region", new MutableConfiguration<>());
    manager.enableManagement("books", true);

    assertThat(setting("books", "expire-after-write"))
        .matches(
            "90m from \".*shop.properties\", line 3 cuckooclock.cache.b\\*.expire-after-write");
    assertThat(setting("books", "expire-after-access"))
        .matches("10m from .*, line 4 cuckooclock.cache.b\\*.expire-after-access");
    assertThat(setting("books", "reserve")).startsWith("64 KB from the manager's properties");
    assertThat(setting("books", "budget")).isEqualTo("shared from default");
    assertThat(setting("books", "management")).isEqualTo("true from changed while running");
    assertThat(setting("coded", "max-entries")).isEqualTo("5 from code");
    assertThat(setting("coded", "expiry-jitter")).isEqualTo("10% from code");
    assertThat(setting("coded", "expire-after-write"))
        .isEqualTo("1h, not renewed by updates from code");
    assertThat(setting("coded", "refresh-after-write")).matches("1m from .*, line 5 .*");
    assertThat(setting("eternal", "refresh-after-write")).isEqualTo("never from default");
    assertThat(setting("default-update-timestamps-region", "pinned"))
        .isEqualTo("true from the rules for Hibernate");
    assertThat(describe(bean.getSettings(), "expiry-check")).matches("fast from .*, line 7 .*");
  }

  static List<Object> keys() {
    return List.of(
        "a/b c#\"",
        "",
        "7",
        7,
        -7L,
        (short) 7,
        (byte) 7,
        1.5,
        1.5f,
        new BigDecimal("1.50"),
        BigInteger.TEN.pow(30),
        UUID.fromString("123e4567-e89b-12d3-a456-426614174000"));
  }

  @ParameterizedTest
  @MethodSource("keys")
  void evictingFindsAKeyOfEachType(Object key) {
    books.put(key, "evicted");
    books.put("07", "kept");
    books.put(8, "kept");

    assertThat(bean.evict("books", key.toString())).isEqualTo(1);
    assertThat(bean.evict("books", key.toString())).isZero();
    assertThat(books).extracting(Cache.Entry::getValue).containsExactly("kept", "kept");
  }

  @Test
  void aLoadThatAnEvictionOvertakesIsNotStored() {
    var slow = new CompletableFuture<Object>();
    var result = ((CuckooClockCache<Object, Object>) books).getAsync(7L, key -> slow);
    bean.evict("books", "7");
    slow.complete("old");

    assertThat(result.join()).isEqualTo("old");
    assertThat(books.containsKey(7L)).isFalse();
  }

  @Test
  void noWriterIsCalledAndNoListenerCanFailTheCall() {
    var database = new Store<Object, Object>();
    var removals = new AtomicInteger();
    CacheEntryRemovedListener<Object, Object> listener =
        events -> {
          removals.incrementAndGet();
          throw new IllegalStateException("it quotes the value");
        };
    Cache<Object, Object> orders =
        manager.createCache(
            "orders",
            database
                .writeThrough(new CuckooClockConfiguration<>())
                .addCacheEntryListenerConfiguration(
                    new MutableCacheEntryListenerConfiguration<>(
                        () -> listener, null, false, true)));
    orders.put(1, "one");
    orders.put(2, "two");

    assertThat(bean.evict("orders", "1")).isEqualTo(1);
    bean.clear("orders");

    assertThat(orders).isEmpty();
    assertThat(database.rows).containsOnlyKeys(1, 2);
    assertThat(removals).hasValue(1);
  }

  @Test
  void mistakesAreRefusedWithoutTheKey() {
    manager.createCache(
        "typed", new MutableConfiguration<Long, Long>().setTypes(Long.class, Long.class));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> bean.evict("typed", "secret"))
        .withMessageContaining("java.lang.Long")
        .withMessageNotContaining("secret");
    assertThatIllegalArgumentException().isThrownBy(() -> bean.evict("books", null));
    assertThatThrownBy(() -> bean.clear("nothing")).isInstanceOf(NoSuchElementException.class);
    assertThat(manager.getCacheNames()).doesNotContain("nothing");
  }

  @Test
  void theBudgetHoldsOnceItIsResized() {
    for (int i = 0; i < 500; i++) {
      books.put(i, new byte[1000]);
    }

    assertThat(bean.resizeBudget("256KB")).isEqualTo(256 << 10);

    assertThat(bean.getSharedBudget()).isEqualTo(256 << 10);
    assertThat(bean.getSharedBytes()).isLessThanOrEqualTo(256 << 10);
    assertThat(describe(bean.getSettings(), "budget"))
        .isEqualTo("256 KB from changed while running");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "lots", "128", "-1MB", "1KB", "1000TB", "200%"})
  void aBadSizeChangesNothing(String size) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> bean.resizeBudget(size))
        .withMessageStartingWith("the budget is unchanged: ");
    assertThat(bean.getSharedBudget()).isEqualTo(1 << 20);
  }

  private CompositeData cache(String cache) {
    return bean.getCaches().get(new Object[] {cache});
  }

  private String setting(String cache, String setting) {
    return describe((TabularData) cache(cache).get("Settings"), setting);
  }

  private static String describe(TabularData settings, String setting) {
    CompositeData row = settings.get(new Object[] {setting});
    return (row.get("Value") + " from " + row.get("Origin") + " " + row.get("Property")).strip();
  }
}
