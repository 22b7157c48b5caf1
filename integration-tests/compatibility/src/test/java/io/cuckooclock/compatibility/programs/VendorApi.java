package io.cuckooclock.compatibility.programs;

import static io.cuckooclock.support.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Admission;
import io.cuckooclock.AdmissionFilter;
import io.cuckooclock.Copier;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Eviction;
import io.cuckooclock.EvictionListener;
import io.cuckooclock.InvalidationMode;
import io.cuckooclock.Usage;
import io.cuckooclock.Weigher;
import io.cuckooclock.micrometer.CuckooClockMetrics;
import io.cuckooclock.spi.CuckooClockCachingProvider;
import io.cuckooclock.spring.boot.CuckooClockAutoConfiguration;
import io.cuckooclock.support.ChildJvm;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.spi.CachingProvider;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.ObjectName;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** Uses all that the release made public, and answers with the jar that it ran on. */
public final class VendorApi {
  private static final long MB = 1 << 20;

  private VendorApi() {}

  public static void main(String[] args) throws Exception {
    ChildJvm.serve(
        question -> {
          try (CachingProvider provider = new CuckooClockCachingProvider()) {
            CuckooClockManager manager =
                provider.getCacheManager().unwrap(CuckooClockManager.class);
            configuration();
            policies(manager);
            callbacks(manager);
            lifetimes(manager);
            monitoring(provider.getCacheManager(URI.create("shop"), null));
            transport(provider);
          }
          starter();
          return Usage.class.getProtectionDomain().getCodeSource().getLocation();
        });
  }

  /** The chain compiles to calls of the setters that return the vendor's type. */
  private static void configuration() {
    CacheEntryCreatedListener<Long, String> ignoring = events -> {};
    var listener =
        new MutableCacheEntryListenerConfiguration<Long, String>(() -> ignoring, null, false, true);
    var original =
        new CuckooClockConfiguration<Long, String>()
            .setTypes(Long.class, String.class)
            .addCacheEntryListenerConfiguration(listener)
            .removeCacheEntryListenerConfiguration(listener)
            .setCacheLoaderFactory(null)
            .setCacheWriterFactory(null)
            .setReadThrough(false)
            .setWriteThrough(false)
            .setStoreByValue(false)
            .setManagementEnabled(true)
            .setInvalidation(InvalidationMode.WRITES)
            .setEviction(Eviction.LFU)
            .setAdmission(Admission.SECOND_SIGHTING)
            .setBudget(MB);
    var copy = new CuckooClockConfiguration<>(original);

    assertThat(copy).isEqualTo(original).hasSameHashCodeAs(original);
    assertThat(copy.getBudget()).hasValue(MB);
    assertThat(copy.getEviction()).hasValue(Eviction.LFU);
    assertThat(copy.getAdmission()).hasValue(Admission.SECOND_SIGHTING);
    assertThat(copy.getInvalidation()).hasValue(InvalidationMode.WRITES);
    assertThat(copy.setMaxEntries(5).getMaxEntries()).hasValue(5);
    assertThat(copy.setPinned(true).isPinned()).isTrue();
    assertThat(InvalidationMode.values()).contains(InvalidationMode.CHANGES, InvalidationMode.NONE);
  }

  private static void policies(CacheManager manager) {
    for (Eviction policy :
        List.of(
            Eviction.CLOCK, Eviction.LRU, Eviction.LFU, Eviction.RANDOM, Eviction.SOONEST_EXPIRY)) {
      var cache =
          create(
              manager,
              policy.name(),
              new CuckooClockConfiguration<Long, String>()
                  .setMaxEntries(10)
                  .setEviction(policy)
                  .setAdmission(Admission.ALWAYS));
      for (long key = 0; key < 30; key++) {
        cache.put(key, "value");
      }
      assertThat(cache.usage().maxEntries()).hasValue(10);
      assertThat(cache.usage().entries()).isEqualTo(10);
      assertThat(cache.usage().evictions()).isEqualTo(20);
    }
  }

  private static void callbacks(CacheManager manager) {
    Queue<Long> evicted = new ConcurrentLinkedQueue<>();
    Weigher<Long, StringBuilder> weigher = (key, value) -> key;
    Copier<StringBuilder> copier = value -> new StringBuilder("copy");
    EvictionListener<Long, StringBuilder> listener = (key, value) -> evicted.add(key);
    var configuration =
        new CuckooClockConfiguration<Long, StringBuilder>()
            .setBudget(MB)
            .setAdmission(Admission.ADAPTIVE)
            .setWeigherFactory(() -> weigher)
            .setCopierFactory(() -> copier)
            .setEvictionListenerFactory(() -> listener);
    assertThat(configuration.getWeigherFactory().orElseThrow().create()).isSameAs(weigher);
    assertThat(configuration.getCopierFactory().orElseThrow().create()).isSameAs(copier);
    assertThat(configuration.getEvictionListenerFactory()).isPresent();
    var cache = create(manager, "callbacks", configuration);

    cache.put(50_000L, new StringBuilder());
    cache.put(2 * MB, new StringBuilder());

    assertThat(cache.get(50_000L).toString()).isEqualTo("copy");
    assertThat(cache.usage().bytes()).isBetween(50_000L, 100_000L);
    assertThat(cache.usage().admissions()).isOne();
    assertThat(cache.usage().refusals()).isOne();
    assertThat(cache.usage().oversizedRefusals()).isOne();
    eventually(() -> assertThat(evicted).containsExactly(2 * MB));
    AdmissionFilter<Long> filter = cache.admissionFilter();
    assertThat(filter.mightContain(50_000L)).isTrue();
    assertThat(filter.size()).isBetween(0L, filter.capacity());
    assertThat(cache.usage().filterBytes()).isBetween(0L, MB);
    assertThat(cache.usage().filterLoad()).isBetween(0.0, 1.0);
  }

  private static void lifetimes(CacheManager manager) {
    AtomicLong nanos = new AtomicLong();
    LongSupplier clock = nanos::get;
    var configuration =
        new CuckooClockConfiguration<Long, String>()
            .setPinned(true)
            .setExpiryPolicyFactory(
                CreatedExpiryPolicy.factoryOf(javax.cache.expiry.Duration.ONE_HOUR))
            .setTimeSourceFactory(() -> clock);
    assertThat(configuration.getTimeSourceFactory()).isPresent();
    var cache = create(manager, "lifetimes", configuration);
    assertThat(cache.get(1L, key -> "page " + key)).isEqualTo("page 1");
    cache.put(2L, "news", Duration.ofSeconds(30));

    nanos.addAndGet(Duration.ofMinutes(1).toNanos());
    cache.cleanUp();

    assertThat(cache.usage().expirations()).isOne();
    assertThat(cache.get(1L, key -> "again")).isEqualTo("page 1");
  }

  private static void monitoring(CacheManager standard) throws JMException {
    CuckooClockManager manager = standard.unwrap(CuckooClockManager.class);
    List<String> observed = new ArrayList<>();
    manager.observeCaches(cache -> observed.add(cache.getName()));
    var plain = new SimpleMeterRegistry();
    var tagged = new SimpleMeterRegistry();
    new CuckooClockMetrics(manager).bindTo(plain);
    new CuckooClockMetrics(manager, Tags.of("a", "b"), name -> Tags.of("c", name)).bindTo(tagged);
    manager.resizeBudget(8 * MB);
    var cache =
        create(
            manager,
            "books",
            new CuckooClockConfiguration<Long, String>().setStatisticsEnabled(true));

    assertThat(cache.get(1L)).isNull();
    cache.put(1L, "Emma");
    assertThat(cache.get(1L)).isEqualTo("Emma");
    cache.remove(1L);

    Usage usage = manager.usage();
    assertThat(observed).containsExactly("books");
    assertThat(usage.budget()).hasValue(8 * MB);
    assertThat(List.of(usage.hits(), usage.misses(), usage.puts(), usage.removals()))
        .containsOnly(1L);
    assertThat(usage.hitRate()).hasValue(0.5);
    assertThat(cache.usage().hitRateAtTwiceTheBudget()).hasValue(0.5);
    assertThat(usage.invalidation().state()).isEqualTo(Usage.Invalidation.State.OFF);
    assertThat(plain.get("cuckooclock.budget").gauge().value()).isEqualTo(8.0 * MB);
    assertThat(tagged.get("cache.puts").tags("a", "b", "c", "books").functionCounter().count())
        .isOne();
    // The MBean's interface is internal, so only this sees its attributes.
    var bean = new ObjectName("io.cuckooclock:type=Usage,CacheManager=shop,Cache=books");
    assertThat(
            Stream.of(
                ManagementFactory.getPlatformMBeanServer().getMBeanInfo(bean).getAttributes()))
        .map(MBeanAttributeInfo::getName)
        .contains(
            """
            Entries Bytes Budget MaxEntries Evictions Expirations Admissions Refusals
            OversizedRefusals FilterBytes FilterLoad HitRate HitRateAtTwiceTheBudget
            InvalidationState MessagesSent MessagesReceived MessagesDropped Resynchronizations
            """
                .split("\\s"));
  }

  private static void transport(CachingProvider provider) {
    Properties settings = new Properties();
    settings.setProperty("cuckooclock.invalidation.uri", "loopback://here");
    CuckooClockManager manager =
        provider
            .getCacheManager(URI.create("node"), null, settings)
            .unwrap(CuckooClockManager.class);
    eventually(
        () ->
            assertThat(manager.usage().invalidation().state())
                .isEqualTo(Usage.Invalidation.State.IN_STEP));

    Loopback.latestReceiver.received(new byte[] {1, 2, 3});
    eventually(() -> assertThat(manager.usage().invalidation().messagesDropped()).isOne());
    Loopback.latestReceiver.lost("unplugged");
    eventually(() -> assertThat(manager.usage().invalidation().resynchronizations()).isPositive());

    Usage.Invalidation link = manager.usage().invalidation();
    assertThat(link.messagesSent()).isPositive();
    assertThat(link.messagesReceived()).isBetween(0L, link.messagesSent() + 1);
    assertThat(link.state())
        .isIn(Usage.Invalidation.State.IN_STEP, Usage.Invalidation.State.OUT_OF_STEP);
  }

  private static void starter() {
    try (var spring = new AnnotationConfigApplicationContext(CuckooClockAutoConfiguration.class)) {
      assertThat(spring.getBean(CuckooClockManager.class).usage().budget()).isPresent();
    }
  }

  @SuppressWarnings("unchecked") // unwrap cannot carry type arguments
  private static <K, V> CuckooClockCache<K, V> create(
      CacheManager manager, String name, CuckooClockConfiguration<K, V> configuration) {
    return manager.createCache(name, configuration).unwrap(CuckooClockCache.class);
  }
}
