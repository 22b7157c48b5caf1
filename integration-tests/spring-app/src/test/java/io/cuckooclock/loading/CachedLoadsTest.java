package io.cuckooclock.loading;

import static io.cuckooclock.support.Waiting.eventually;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import io.cuckooclock.loading.Methods.Form;
import io.cuckooclock.spring.boot.CuckooClockAutoConfiguration;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.config.RuntimeBeanReference;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.cache.Cache.ValueWrapper;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CachingConfigurer;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import reactor.core.publisher.Flux;

/** Cached methods on the starter, with refresh at 1 s and expiry at 10 s of the test's clock. */
@Timeout(120)
class CachedLoadsTest {
  private static final AtomicLong CLOCK = new AtomicLong();
  private static final AtomicInteger KEYS = new AtomicInteger();
  private static AnnotationConfigApplicationContext context;
  private static Methods methods;

  private final Object key = KEYS.incrementAndGet();
  private final CompletableFuture<String> source = new CompletableFuture<>();
  private final AtomicInteger runs = new AtomicInteger();

  @EnableCaching
  static class Application {
    @Bean
    CuckooClockConfiguration<Object, Object> template() {
      return new CuckooClockConfiguration<>()
          .setMaxEntries(1000)
          .setTimeSourceFactory(() -> (LongSupplier) CLOCK::get);
    }

    @Bean
    JCacheCacheManager cacheManager(CuckooClockManager manager, Environment environment) {
      var spring = new JCacheCacheManager(manager);
      spring.setTransactionAware(environment.containsProperty("transaction-aware"));
      return spring;
    }

    @Bean
    CacheResolver toOthers(CacheManager manager) {
      return call -> List.of(manager.getCache("others"));
    }
  }

  private static AnnotationConfigApplicationContext start(
      Map<String, Object> more, Class<?>... beans) {
    Map<String, Object> settings = new HashMap<>(more);
    settings.put("cuckooclock.cache.*.expire-after-write", "10s");
    settings.put("cuckooclock.cache.results.refreshAfterWrite", "1s");
    settings.put("cuckooclock.cache.*.statistics", "true");
    var started = new AnnotationConfigApplicationContext();
    started.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", settings));
    started.register(Application.class, Methods.class, CuckooClockAutoConfiguration.class);
    Arrays.stream(beans).forEach(started::register);
    started.refresh();
    return started;
  }

  @BeforeAll
  static void startShared() {
    context = start(Map.of());
    methods = context.getBean(Methods.class);
  }

  @AfterAll
  static void stop() {
    context.close();
  }

  private static void advanceMillis(long millis) {
    CLOCK.addAndGet(TimeUnit.MILLISECONDS.toNanos(millis));
  }

  private static Usage usage() {
    var cache = context.getBean(CacheManager.class).getCache("results");
    return ((CuckooClockCache<?, ?>) cache.getNativeCache()).usage();
  }

  private <T> CompletableFuture<T> call(Form form, CompletableFuture<T> result) {
    return form.call(
        methods,
        key,
        () -> {
          runs.incrementAndGet();
          return result;
        });
  }

  private String call(Form form, String result) {
    return call(form, completedFuture(result)).join();
  }

  /** Returns once the method runs, on a thread of its own if it blocks. */
  private CompletableFuture<String> callSlowly(Form form) {
    if (form.isAsync()) {
      return call(form, source);
    }
    int before = runs.get();
    var caller =
        CompletableFuture.supplyAsync(
            () -> call(form, source).join(), task -> new Thread(task).start());
    eventually(() -> assertThat(runs).hasValue(before + 1));
    return caller;
  }

  @ParameterizedTest
  @EnumSource
  void aResultIsCachedAndCounted(Form form) {
    Usage before = usage();
    var first = callSlowly(form);
    source.complete("first");

    assertThat(List.of(first.join(), call(form, "second"))).containsOnly("first");
    Usage after = usage();
    assertThat(
            List.of(
                after.hits() - before.hits(),
                after.misses() - before.misses(),
                after.puts() - before.puts()))
        .containsOnly(1L);
  }

  @ParameterizedTest
  @EnumSource
  void nothingIsAResultToo(Form form) {
    assertThat(call(form, (String) null)).isNull();
    assertThat(call(form, "second")).isNull();
  }

  @ParameterizedTest
  @EnumSource
  void aFailureIsTheMethodsOwnAndIsNotCached(Form form) {
    var failure = new IOException("the source is down");

    assertThatThrownBy(call(form, CompletableFuture.<String>failedFuture(failure))::join)
        .cause()
        .isSameAs(failure);
    assertThat(call(form, "second")).isEqualTo("second");
  }

  @ParameterizedTest
  @EnumSource(names = {"FUTURE_SYNC", "MONO_SYNC", "FLUX_SYNC"})
  void callersShareOneRunAndOneMayCancel(Form form) {
    var first = call(form, source);
    var second = call(form, source);
    first.cancel(true);
    source.complete("value");

    assertThat(second).isCompletedWithValue("value");
    assertThat(call(form, "later")).isEqualTo("value");
    assertThat(runs).hasValue(1);
  }

  @Test
  void aMethodThatThrowsInsteadOfReturningAFutureFailsTheFuture() {
    var failure = new IllegalArgumentException("no such key");
    Supplier<CompletableFuture<String>> body =
        () -> {
          throw failure;
        };

    assertThatThrownBy(methods.futureSync(key, body)::join).cause().isSameAs(failure);
  }

  @Test
  void aFluxIsCachedWhole() {
    for (int call = 0; call < 2; call++) {
      int from = call;
      assertThat(methods.flux(key, () -> Flux.range(from, 3)).collectList().block())
          .containsExactly(0, 1, 2);
      assertThat(methods.fluxSync("sync " + key, () -> Flux.range(from, 3)).collectList().block())
          .containsExactly(0, 1, 2);
    }
  }

  @ParameterizedTest
  @EnumSource
  void oneCallerRefreshesWhileTheOthersHit(Form form) {
    call(form, "old");
    advanceMillis(1000);
    long refreshes = usage().refreshes();

    var refresher = callSlowly(form);
    assertThat(List.of(call(form, "another"), call(form, "another"))).containsOnly("old");
    boolean waits = !(form.isAsync() && form.isSync());
    assertThat(refresher.isDone()).isEqualTo(!waits);
    source.complete("new");

    assertThat(refresher.join()).isEqualTo(waits ? "new" : "old");
    assertThat(call(form, "another")).isEqualTo("new");
    assertThat(runs).hasValue(2);
    assertThat(usage().refreshes()).isEqualTo(refreshes + 1);
  }

  @ParameterizedTest
  @EnumSource
  void aFailingSourceIsOutlastedUpToTheDeadlineAndAskedOnceInAPause(Form form) {
    try (var own = start(Map.of())) { // the pause of a plain method grows with slow calls
      Methods fresh = own.getBean(Methods.class);
      Supplier<CompletableFuture<String>> failing =
          () -> {
            runs.incrementAndGet();
            return failedFuture(new IOException("the source is down"));
          };
      form.call(fresh, key, () -> completedFuture("old")).join();
      List<String> answers = new ArrayList<>();
      for (int tenths = 0; tenths < 100; tenths++) {
        answers.add(form.call(fresh, key, failing).exceptionally(failure -> "failed").join());
        advanceMillis(100);
      }

      assertThat(runs).hasValue(9);
      assertThat(answers).filteredOn("old"::equals).hasSize(form.isSync() ? 100 : 91);
      assertThat(form.call(fresh, key, failing)).isCompletedExceptionally();
      assertThat(own.getBean(CuckooClockManager.class).usage().failedRefreshes())
          .isEqualTo(form.isSync() ? 9 : 8);
    }
  }

  @Test
  void aSlowMethodIsNotRefreshedByASecondCallerMeanwhile() {
    try (var own = start(Map.of())) {
      Methods fresh = own.getBean(Methods.class);
      fresh.plain(key, () -> after(3000, () -> "old"));
      advanceMillis(1000);

      assertThat(
              fresh.<String>plain(
                  key,
                  () ->
                      after(3000, () -> fresh.plain(key, () -> "a second caller's") + " and new")))
          .isEqualTo("old and new");
    }
  }

  private static String after(long millis, Supplier<String> result) {
    advanceMillis(millis);
    return result.get();
  }

  @ParameterizedTest
  @EnumSource
  void aChangeDuringALoadOrARefreshWins(Form form) {
    Map<String, Runnable> changes =
        Map.of(
            "put",
            () -> methods.put(key, form.name().startsWith("FLUX") ? List.of("put") : "put"),
            "evicted",
            () -> methods.evict(key),
            "cleared",
            methods::evictAll);
    for (boolean refresh : List.of(true, false)) {
      changes.forEach(
          (name, change) -> {
            if (form == Form.SYNC && !refresh && !name.equals("cleared")) {
              return; // the method holds its key, so the change comes after it
            }
            methods.evict(key);
            if (refresh) {
              call(form, "old");
              advanceMillis(1000);
            }
            Supplier<CompletableFuture<String>> overtaken =
                () -> {
                  change.run();
                  return completedFuture("stale");
                };
            form.call(methods, key, overtaken).join();

            assertThat(call(form, name)).isEqualTo(name);
          });
    }
  }

  @ParameterizedTest
  @EnumSource
  void whatCannotBeCopiedIsReturnedAndAnOlderValueGoes(Form form) {
    var image = new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB);
    assertThat(call(form, completedFuture(image)).join()).isSameAs(image);
    assertThat(form.call(methods, new int[] {1}, () -> completedFuture("by an array")).join())
        .isEqualTo("by an array");

    call(form, "old");
    advanceMillis(1000);
    call(form, CompletableFuture.<Object>completedFuture(image)).join();
    assertThat(call(form, "new")).isEqualTo("new");
  }

  @Test
  void aResultThatCannotBeCopiedIsNotSharedEither() {
    var mine = new CompletableFuture<BufferedImage>();
    var yours = new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB);
    var first = call(Form.FUTURE_SYNC, mine);
    var second = call(Form.FUTURE_SYNC, completedFuture(yours));
    mine.complete(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB));

    assertThat(List.of(first.join(), second.join())).containsExactly(mine.join(), yours);
  }

  @Test
  void aMethodMayCallAnotherWithItsOwnKey() {
    String result =
        methods.sync(
            key,
            () -> methods.sync(key, () -> "inner ") + methods.plain(key, () -> "plain ") + "outer");

    assertThat(List.of(result, call(Form.SYNC, "again"))).containsOnly("inner plain outer");
  }

  @Test
  void aReactiveChangeDoesNotWaitForAMethodThatHoldsItsKey() {
    var holder = callSlowly(Form.SYNC);

    assertThat(methods.putLater(key, "put").block()).isEqualTo("put");
    methods.evictLater(key).block();
    source.complete("stale");

    assertThat(holder.join()).isEqualTo("stale");
    assertThat(call(Form.SYNC, "new")).isEqualTo("new");
  }

  @Test
  void aProgramsOwnReadIsNeverGivenAnEarlyMiss() {
    var cache = context.getBean(CacheManager.class).getCache("results");
    assertThat(cache.retrieve(key)).isNull();
    cache.put(key, "value");
    advanceMillis(9000);

    assertThat(cache.get(key, String.class)).isEqualTo("value");
    assertThat(((ValueWrapper) cache.retrieve(key).join()).get()).isEqualTo("value");
  }

  @Test
  void aRefreshOfTheFirstOfTwoCachesRenewsBoth() {
    methods.inTwo(key, () -> "old");
    advanceMillis(1000);

    assertThat(methods.<String>inTwo(key, () -> "new")).isEqualTo("new");
    assertThat(methods.<String>byResolver(key, () -> "missed")).isEqualTo("new");
  }

  @Test
  void aNamedManagerRefreshesToo() {
    methods.byManager(key, () -> "old");
    advanceMillis(1000);

    assertThat(methods.<String>byManager(key, () -> "new")).isEqualTo("new");
  }

  @ParameterizedTest
  @EnumSource
  void transactionAwareCachesThatAreNotMadeOnDemand(Form form) {
    try (var own =
        start(
            Map.of(
                "transaction-aware",
                "",
                "cuckooclock.create-on-demand",
                "false",
                "spring.cache.cache-names",
                "results"))) {
      Methods aware = own.getBean(Methods.class);
      Function<String, String> call =
          value -> form.call(aware, key, () -> completedFuture(value)).join();
      inTransaction(false, () -> assertThat(call.apply("rolled back")).isNotNull());
      inTransaction(true, () -> assertThat(call.apply("old")).isNotNull());
      assertThat(call.apply("missed")).isEqualTo(form.isSync() ? "rolled back" : "old");
      advanceMillis(1000);
      inTransaction(true, () -> assertThat(call.apply("new")).isNotNull());
      inTransaction(false, () -> aware.put(key, "rolled back"));

      assertThat(call.apply("missed")).isEqualTo("new");
      assertThat(own.getBean(CacheManager.class).getCache("others")).isNull();
    }
  }

  private static void inTransaction(boolean commit, Runnable work) {
    TransactionSynchronizationManager.initSynchronization();
    work.run();
    var waiting = TransactionSynchronizationManager.getSynchronizations();
    TransactionSynchronizationManager.clearSynchronization();
    if (commit) {
      waiting.forEach(TransactionSynchronization::afterCommit);
    }
  }

  /** Sends every operation to one cache, whatever it names. */
  static class OwnResolver implements CachingConfigurer {
    private final CacheManager manager;

    OwnResolver(CacheManager manager) {
      this.manager = manager;
    }

    @Override
    public CacheResolver cacheResolver() {
      return call -> List.of(manager.getCache("results"));
    }
  }

  /** Puts a subclass in the place of Spring's interceptor, as AspectJ's mode does. */
  static class OwnInterceptor implements BeanDefinitionRegistryPostProcessor {
    @Override
    public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
      registry.removeBeanDefinition("cacheInterceptor");
      var definition = new RootBeanDefinition(Subclass.class);
      definition
          .getPropertyValues()
          .add("cacheOperationSource", new RuntimeBeanReference("cacheOperationSource"));
      registry.registerBeanDefinition("cacheInterceptor", definition);
    }

    @SuppressWarnings("serial")
    static class Subclass extends CacheInterceptor {}
  }

  @ParameterizedTest
  @ValueSource(classes = {OwnResolver.class, OwnInterceptor.class})
  void anApplicationsOwnPartsStillWorkAndRefresh(Class<?> part) {
    try (var own = start(Map.of(), part)) {
      Methods configured = own.getBean(Methods.class);
      configured.inTwo(key, () -> "old");
      advanceMillis(1000);

      assertThat(configured.<String>inTwo(key, () -> "new")).isEqualTo("new");
      assertThat(own.getBean(CacheManager.class).getCacheNames())
          .hasSize(part == OwnResolver.class ? 1 : 2);
    }
  }
}
