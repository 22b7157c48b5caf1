package io.cuckooclock.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.Admission;
import io.cuckooclock.CuckooClockConfiguration;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.cache.Cache;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** Spring's cache annotations on a plain {@code JCacheCacheManager}, storing by value. */
@Timeout(120)
class AnnotationsTest {
  private static CacheManager manager;
  private static AnnotationConfigApplicationContext context;
  private static CachedMethods methods;

  private final CountDownLatch started = new CountDownLatch(1);
  private final CountDownLatch release = new CountDownLatch(1);

  record Query(String text, List<String> tags) {}

  record Page(Query query, Optional<List<String>> rows) {}

  static final class Dto {
    final List<String> names = new ArrayList<>();
  }

  @BeforeAll
  static void start() {
    manager = Caching.getCachingProvider().getCacheManager();
    manager.createCache(CachedMethods.CACHE, new MutableConfiguration<>());
    manager.createCache(
        "reluctant", new CuckooClockConfiguration<>().setAdmission(Admission.SECOND_SIGHTING));
    context = new AnnotationConfigApplicationContext();
    context.registerBean(JCacheCacheManager.class, () -> new JCacheCacheManager(manager));
    context.register(ProviderOnly.Caching.class, CachedMethods.class);
    context.refresh();
    methods = context.getBean(CachedMethods.class);
  }

  @AfterAll
  static void stop() {
    context.close();
    manager.close();
  }

  @BeforeEach
  void empty() {
    manager.getCache(CachedMethods.CACHE).clear();
  }

  private static Query query() {
    return new Query("dune", new ArrayList<>(List.of("new")));
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // It never returns.
  private static <T> T notCalled() {
    throw new AssertionError("the call should have been a hit");
  }

  @Test
  void springsAnnotations() {
    assertThat(methods.get(1, () -> "computed")).isEqualTo("computed");
    assertThat(methods.get(1, () -> "again")).isEqualTo("computed");
    methods.put(1, "put");
    assertThat(methods.get(1, () -> "again")).isEqualTo("put");
    methods.evict(1);
    assertThat(methods.get(1, () -> "evicted")).isEqualTo("evicted");
    methods.evictAll();
    assertThat(methods.get(1, () -> "all evicted")).isEqualTo("all evicted");
  }

  @Test
  void theStandardsAnnotations() {
    assertThat(methods.standardGet(1, () -> "computed")).isEqualTo("computed");
    assertThat(methods.standardGet(1, () -> "again")).isEqualTo("computed");
    methods.standardPut(1, "put");
    assertThat(methods.standardGet(1, () -> "again")).isEqualTo("put");
    methods.standardRemove(1);
    assertThat(methods.standardGet(1, () -> "removed")).isEqualTo("removed");
    methods.standardRemoveAll();
    assertThat(methods.standardGet(1, () -> "all removed")).isEqualTo("all removed");
  }

  @Test
  void putIfAbsentIsAlwaysAdmittedAndInvalidateEmpties() {
    Cache cache = context.getBean(JCacheCacheManager.class).getCache("reluctant");

    assertThat(cache.putIfAbsent("key", "first")).isNull();
    assertThat(cache.putIfAbsent("key", "second").get()).isEqualTo("first");
    assertThat(cache.invalidate()).isTrue();
    assertThat(cache.invalidate()).isFalse();
  }

  @Test
  void aCachedNullIsAHit() throws Exception {
    methods.get(1, () -> null);
    methods.find(2, () -> null);
    methods.once(3, () -> null);

    assertThat(methods.get(1, () -> "again")).isNull();
    assertThat(methods.find(2, () -> "again")).isEmpty();
    assertThat(methods.once(3, () -> "again")).isNull();
  }

  @Test
  void aRecordAsKeyAndAsValue() {
    methods.get(query(), () -> new Page(query(), Optional.of(List.of("row"))));

    assertThat(methods.<Page>get(query(), AnnotationsTest::notCalled))
        .isEqualTo(new Page(query(), Optional.of(List.of("row"))));
  }

  @Test
  void aRecordAsOneOfTwoArguments() {
    Query mutable = query();
    int first = methods.pair(mutable, 1);
    mutable.tags().add("changed");

    assertThat(methods.pair(query(), 1)).isEqualTo(first);
    assertThat(methods.pair(mutable, 1)).isNotEqualTo(first);
  }

  @Test
  void aCallersChangeIsNotCached() {
    methods.get(1, Dto::new).names.add("after the miss");
    methods.<Dto>get(1, AnnotationsTest::notCalled).names.add("after a hit");
    methods
        .get(2, () -> new Page(query(), Optional.of(new ArrayList<>())))
        .rows()
        .orElseThrow()
        .add("row");

    assertThat(methods.<Dto>get(1, AnnotationsTest::notCalled).names).isEmpty();
    assertThat(methods.<Page>get(2, AnnotationsTest::notCalled).rows()).contains(List.of());
  }

  @Test
  void sixteenThreadsComputeOnce() throws Exception {
    List<Future<String>> calls = new ArrayList<>(List.of(blockedComputation()));
    for (int i = 1; i < 16; i++) {
      calls.add(startAndSeeItWait(() -> methods.once("key", () -> "computed again")));
    }
    release.countDown();

    for (Future<String> call : calls) {
      assertThat(call.get()).isEqualTo("old");
    }
  }

  @Test
  void aSynchronizedMethodMayCallItself() {
    AtomicInteger calls = new AtomicInteger();

    assertThat(fibonacci(50, calls)).isEqualTo(12_586_269_025L);
    assertThat(calls).hasValue(99);
  }

  private static long fibonacci(long n, AtomicInteger calls) {
    assertThat(calls.incrementAndGet()).isLessThan(1000);
    return methods.fibonacci(n, smaller -> fibonacci(smaller, calls));
  }

  @Test
  void aThousandKeysPassABlockedOne() throws Exception {
    Future<String> blocked = blockedComputation();
    for (int key = 0; key < 1000; key++) {
      assertThat(methods.once(key, () -> "passed")).isEqualTo("passed");
    }

    assertThat(blocked).isNotDone();
    release.countDown();
    assertThat(blocked.get()).isEqualTo("old");
  }

  @Test
  void theMethodsCheckedExceptionReachesTheCaller() throws Exception {
    IOException failure = new IOException("disk");

    assertThatThrownBy(
            () ->
                methods.once(
                    1,
                    () -> {
                      throw failure;
                    }))
        .isSameAs(failure);
    assertThat(methods.once(1, () -> "retried")).isEqualTo("retried");
  }

  @Test
  void evictingAKeyDuringItsComputationIsNotLost() throws Exception {
    Future<String> computation = blockedComputation();
    Future<?> eviction =
        startAndSeeItWait(
            () -> {
              methods.evict("key");
              return null;
            });
    release.countDown();
    eviction.get();

    assertThat(computation.get()).isEqualTo("old");
    assertThat(methods.once("key", () -> "new")).isEqualTo("new");
  }

  @Test
  void evictingAllDuringAComputationIsNotLostAndDoesNotWait() throws Exception {
    Future<String> computation = blockedComputation();
    methods.evictAll();
    release.countDown();

    assertThat(computation.get()).isEqualTo("old");
    assertThat(methods.once("key", () -> "new")).isEqualTo("new");
  }

  @Test
  void aComputationMayEvictAll() throws Exception {
    Callable<String> evicting =
        () -> {
          methods.evictAll();
          return "old";
        };

    assertThat(methods.once("key", evicting)).isEqualTo("old");
    assertThat(methods.once("key", () -> "new")).isEqualTo("new");
  }

  /** Computes "old" for "key" once {@link #release} opens. */
  private Future<String> blockedComputation() throws InterruptedException {
    Callable<String> body =
        () -> {
          started.countDown();
          release.await();
          return "old";
        };
    Future<String> computation = startAndSeeItWait(() -> methods.once("key", body));
    started.await();
    return computation;
  }

  private static <T> Future<T> startAndSeeItWait(Callable<T> call) throws InterruptedException {
    FutureTask<T> task = new FutureTask<>(call);
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    while (thread.getState() == Thread.State.RUNNABLE
        || thread.getState() == Thread.State.BLOCKED) {
      thread.join(1);
    }
    return task;
  }
}
