package io.cuckooclock.ehcache;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.configuration.Configuration;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.ModifiedExpiryPolicy;
import org.ehcache.config.CacheConfiguration;
import org.ehcache.config.ResourceType;
import org.ehcache.config.SizedResourcePool;
import org.ehcache.config.units.MemoryUnit;
import org.ehcache.expiry.ExpiryPolicy;
import org.ehcache.jsr107.EhcacheCachingProvider;
import org.ehcache.xml.XmlConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens a file with Ehcache's own {@link XmlConfiguration} and with ours, and compares. */
@SuppressWarnings("unchecked") // JCache's getConfiguration takes a raw class
class SameMeaningTest {
  private static final String SHARED = "the shared budget";
  private static final String THEIRS = "theirs";
  private static final List<String> CREATED =
      List.of("other", "created.empty", "created.shared", "created.keys", "created.typed");

  private final EhcacheCachingProvider ehcache = new EhcacheCachingProvider();
  private final CuckooClockCachingProvider cuckooClock = new CuckooClockCachingProvider();

  @BeforeEach
  void setProperties(@TempDir Path directory) {
    System.setProperty("test.directory", directory.toString());
    System.setProperty("test.number", "77");
  }

  @AfterEach
  void close() {
    ehcache.close();
    cuckooClock.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/declared.xml", "/templates.xml", "/copiers.xml", "/ehcache.xml"})
  void everyCacheIsWhatEhcacheMakesOfIt(String name) throws Exception {
    URL file = getClass().getResource(name);
    XmlConfiguration xml = new XmlConfiguration(file);
    CacheManager theirs = ehcache.getCacheManager(URI.create(THEIRS), xml);
    CacheManager ours = cuckooClock.getCacheManager(file.toURI(), null);

    assertThat(ours.getCacheNames())
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(xml.getCacheConfigurations().keySet());
    for (String declared : ours.getCacheNames()) {
      assertThat(describeOurs(ours.getCache(declared)))
          .as(declared)
          .isEqualTo(describeTheirs(theirs.getCache(declared)));
    }
    for (String created : CREATED) {
      for (Configuration<?, ?> code : configurationsInCode()) {
        assertThat(describeCreated(ours, created, code))
            .as("%s, of %s", created, code.getValueType())
            .isEqualTo(describeCreated(theirs, created, code));
      }
    }
  }

  private static List<Configuration<?, ?>> configurationsInCode() {
    return List.of(
        new MutableConfiguration<>(),
        new MutableConfiguration<String, byte[]>()
            .setTypes(String.class, byte[].class)
            .setStatisticsEnabled(true)
            .setExpiryPolicyFactory(
                ModifiedExpiryPolicy.factoryOf(javax.cache.expiry.Duration.ONE_DAY)),
        new MutableConfiguration<String, Serializable>()
            .setTypes(String.class, Serializable.class)
            .setStoreByValue(false));
  }

  private List<Object> describeCreated(
      CacheManager manager, String name, Configuration<?, ?> code) {
    Cache<Object, Object> cache;
    try {
      cache = (Cache<Object, Object>) manager.createCache(name, code);
    } catch (CacheException | IllegalArgumentException refused) {
      return List.of("refused");
    }
    try (cache) {
      return manager.getCachingProvider().equals(ehcache)
          ? describeTheirs(cache)
          : describeOurs(cache);
    }
  }

  private static List<Object> describeOurs(Cache<Object, Object> cache) {
    CuckooClockConfiguration<?, ?> settings =
        cache.getConfiguration(CuckooClockConfiguration.class);
    var expiry = settings.getExpiryPolicyFactory().create();
    String limit =
        settings.getMaxEntries().isPresent()
            ? entries(settings.getMaxEntries().getAsLong())
            : settings.getBudget().isPresent() ? settings.getBudget().getAsLong() + " B" : SHARED;
    return describe(
        cache,
        limit,
        lifetime(expiry.getExpiryForCreation()),
        lifetime(expiry.getExpiryForAccess()),
        lifetime(expiry.getExpiryForUpdate()));
  }

  private static List<Object> describeTheirs(Cache<Object, Object> cache) {
    CacheConfiguration<Object, Object> settings =
        cache.unwrap(org.ehcache.Cache.class).getRuntimeConfiguration();
    SizedResourcePool heap = settings.getResourcePools().getPoolForResource(ResourceType.Core.HEAP);
    String limit;
    if (settings.getResourcePools().getResourceTypeSet().size() > 1) {
      limit = SHARED;
    } else if (heap.getUnit() instanceof MemoryUnit unit) {
      limit = unit.toBytes(heap.getSize()) + " B";
    } else {
      limit = entries(heap.getSize());
    }
    ExpiryPolicy<Object, Object> expiry = settings.getExpiryPolicy();
    return describe(
        cache,
        limit,
        lifetime(expiry.getExpiryForCreation("key", "value")),
        lifetime(expiry.getExpiryForAccess("key", () -> "value")),
        lifetime(expiry.getExpiryForUpdate("key", () -> "value", "value")));
  }

  /** Ehcache gives no limit where we give the shared budget. */
  private static String entries(long count) {
    return count == Long.MAX_VALUE ? SHARED : count + " entries";
  }

  private static List<Object> describe(Cache<Object, Object> cache, Object... settings) {
    Configuration<?, ?> types = cache.getConfiguration(Configuration.class);
    List<Object> all = new ArrayList<>(List.of(settings));
    all.addAll(List.of(types.getKeyType(), types.getValueType(), mbeans(cache)));
    byte[] value = {1};
    if (types.getKeyType().isInstance("key") && types.getValueType().isInstance(value)) {
      cache.put("key", value);
      value[0] = 2;
      all.add(((byte[]) cache.get("key"))[0] == 1 ? "by value" : "by reference");
    }
    return all;
  }

  private static List<String> mbeans(Cache<?, ?> cache) {
    boolean theirs = cache.getCacheManager().getURI().toString().equals(THEIRS);
    return ManagementFactory.getPlatformMBeanServer().queryNames(null, null).stream()
        .filter(bean -> bean.getDomain().equals("javax.cache"))
        .filter(bean -> cache.getName().equals(bean.getKeyProperty("Cache")))
        .filter(bean -> THEIRS.equals(bean.getKeyProperty("CacheManager")) == theirs)
        .map(bean -> bean.getKeyProperty("type"))
        .sorted()
        .toList();
  }

  private static Object lifetime(Duration lifetime) {
    return lifetime == null ? "unchanged" : lifetime;
  }

  private static Object lifetime(javax.cache.expiry.Duration lifetime) {
    if (lifetime == null) {
      return "unchanged";
    }
    return lifetime.isEternal()
        ? ExpiryPolicy.INFINITE
        : Duration.of(lifetime.getDurationAmount(), lifetime.getTimeUnit().toChronoUnit());
  }
}
