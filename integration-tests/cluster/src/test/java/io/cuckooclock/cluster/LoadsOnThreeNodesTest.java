package io.cuckooclock.cluster;

import static io.cuckooclock.support.Waiting.eventually;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import io.cuckooclock.spring.boot.CuckooClockAutoConfiguration;
import io.cuckooclock.support.Server;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** Three Spring contexts on the starter, each a node, with refresh on the test's clock. */
class LoadsOnThreeNodesTest extends ServerTest {
  private final AtomicLong clock = new AtomicLong();
  private Server server;
  private List<Peer> peers;
  private Peer one;

  @EnableCaching
  static class Methods {
    @Cacheable(cacheNames = "prices", key = "#key")
    public Object plain(Object key, Supplier<Object> body) {
      return body.get();
    }

    @Cacheable(cacheNames = "prices", key = "#key", sync = true)
    public Object sync(Object key, Supplier<Object> body) {
      return body.get();
    }

    @Cacheable(cacheNames = "prices", key = "#key")
    public CompletableFuture<Object> future(Object key, CompletableFuture<Object> result) {
      return result;
    }

    @Cacheable(cacheNames = "prices", key = "#key", sync = true)
    public CompletableFuture<Object> futureSync(Object key, CompletableFuture<Object> result) {
      return result;
    }

    @CachePut(cacheNames = "prices", key = "#key")
    public Object put(Object key, Object value) {
      return value;
    }
  }

  /** Its hash code differs between JVMs, so other nodes know it by a digest. */
  record Key(String product, TimeUnit unit) {}

  /** Each computes its value from a future, and ends on another thread if it can. */
  enum Way {
    PLAIN,
    SYNC,
    FUTURE,
    FUTURE_SYNC,
    FUNCTION,
    ASYNC;

    void load(Peer peer, Object key, Supplier<Object> body) {
      var result = new CompletableFuture<Object>();
      CompletableFuture<?> answer =
          switch (this) {
            case PLAIN -> completedFuture(peer.methods.plain(key, body));
            case SYNC -> completedFuture(peer.methods.sync(key, body));
            case FUNCTION -> completedFuture(peer.cache.get(key, k -> body.get()));
            case FUTURE -> peer.methods.future(key, result);
            case FUTURE_SYNC -> peer.methods.futureSync(key, result);
            case ASYNC -> peer.cache.getAsync(key, k -> result);
          };
      if (this == FUTURE || this == FUTURE_SYNC || this == ASYNC) {
        CompletableFuture.runAsync(() -> result.complete(body.get())).join();
      }
      answer.join();
      eventually(() -> assertThat(peer.cache.usage().loadsInFlight()).isZero());
    }
  }

  record Peer(Methods methods, CacheManager spring, CuckooClockCache<Object, Object> cache) {
    boolean isInStep() {
      return cache.usage().invalidation().state() == Usage.Invalidation.State.IN_STEP;
    }
  }

  @BeforeEach
  void start() throws IOException {
    server = server();
    peers = List.of(peer(), peer(), peer());
    one = peers.get(0);
    eventually(() -> assertThat(peers).allMatch(Peer::isInStep));
  }

  @SuppressWarnings("unchecked") // Spring's caches are untyped.
  private Peer peer() {
    Map<String, Object> settings =
        Map.of(
            "cuckooclock.invalidation.uri", server.uri(),
            "cuckooclock.invalidation.max-staleness", "50s",
            "cuckooclock.cache.prices.expire-after-write", "1h",
            "cuckooclock.cache.prices.refresh-after-write", "1s");
    var context = own(new AnnotationConfigApplicationContext());
    context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", settings));
    context.registerBean(
        CuckooClockConfiguration.class,
        () ->
            new CuckooClockConfiguration<>()
                .setMaxEntries(1000)
                .setTimeSourceFactory(() -> (LongSupplier) clock::get));
    context.registerBean(
        JCacheCacheManager.class,
        () -> new JCacheCacheManager(context.getBean(CuckooClockManager.class)));
    context.register(Methods.class, CuckooClockAutoConfiguration.class);
    context.refresh();
    CacheManager spring = context.getBean(CacheManager.class);
    return new Peer(
        context.getBean(Methods.class),
        spring,
        (CuckooClockCache<Object, Object>) spring.getCache("prices").getNativeCache());
  }

  private void fallDue() {
    clock.addAndGet(TimeUnit.SECONDS.toNanos(1));
  }

  /** Returns once all that the sender has announced so far has reached the receiver. */
  private static void flush(Peer sender, Peer receiver) {
    String probe = UUID.randomUUID().toString();
    // The first round may end by a clear that was sent before; the second only by its own removal.
    for (String key : List.of(probe, probe + " again")) {
      receiver.cache.get(key, k -> "probe");
      sender.cache.remove(key);
      eventually(() -> assertThat(receiver.cache.containsKey(key)).isFalse());
    }
  }

  @Test
  void loadsAndRefreshesInvalidateNobody() {
    for (String value : List.of("loaded", "refreshed")) {
      for (Peer peer : peers) {
        Arrays.stream(Way.values()).forEach(way -> way.load(peer, way.name(), () -> value));
      }
      for (int i = 0; i < peers.size(); i++) {
        flush(peers.get(i), peers.get((i + 1) % 3));
        flush(peers.get(i), peers.get((i + 2) % 3));
      }
      for (Peer peer : peers) {
        assertThat(Way.values())
            .allSatisfy(way -> assertThat(peer.cache.get(way.name())).isEqualTo(value));
      }
      fallDue();
    }
  }

  @Test
  void aCachePutAlwaysInvalidates() {
    Map<String, Consumer<String>> firstSteps =
        Map.of(
            "nothing before", key -> {},
            "a method's miss that is still open",
                key -> one.methods.future(key, new CompletableFuture<>()).cancel(true),
            "a method's miss that has failed",
                key -> assertThatThrownBy(() -> one.methods.plain(key, List.of().iterator()::next)),
            "a program's own miss", key -> one.spring.getCache("prices").get(key));
    firstSteps.forEach(
        (key, before) -> {
          for (Object value : List.of("new", new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB))) {
            one.cache.remove(key);
            peers.subList(1, 3).forEach(peer -> flush(one, peer));
            peers.subList(1, 3).forEach(peer -> peer.methods.plain(key, () -> "old"));
            assertThat(peers.subList(1, 3))
                .as(key + ": " + value)
                .allMatch(peer -> peer.cache.containsKey(key));
            before.accept(key);
            one.methods.put(key, value);

            eventually(
                () ->
                    assertThat(peers.subList(1, 3))
                        .as(key)
                        .noneMatch(peer -> peer.cache.containsKey(key)));
          }
        });
  }

  @Test
  void aRemoteChangeDuringALoadOrARefreshWins() {
    Peer other = peers.get(1);
    for (Way way : Way.values()) {
      for (boolean refresh : List.of(false, true)) {
        for (boolean clear : List.of(false, true)) {
          var key = new Key(way + " " + refresh + " " + clear, TimeUnit.DAYS);
          if (refresh) {
            way.load(one, key, () -> "old");
            fallDue();
          }
          way.load(
              one,
              key,
              () -> {
                if (clear) {
                  other.cache.clear();
                } else {
                  other.methods.put(key, "new");
                }
                flush(other, one);
                return "stale";
              });

          assertThat(one.cache.containsKey(key)).as("%s", key).isFalse();
        }
      }
    }
  }

  @Test
  void aCallerAfterARemoteChangeDoesNotJoinTheLoadFromBeforeIt() {
    var early = one.cache.getAsync("tea", key -> new CompletableFuture<>());
    peers.get(1).cache.remove("tea");
    flush(peers.get(1), one);

    assertThat(one.cache.getAsync("tea", key -> completedFuture("new")))
        .isCompletedWithValue("new");
    assertThat(early).isNotDone();
  }

  @Test
  void withTheServerDownCallersStillShareALoad() throws InterruptedException {
    server.kill();
    eventually(() -> assertThat(one.isInStep()).isFalse());
    var loads = new AtomicInteger();
    var source = new CompletableFuture<Object>();
    Supplier<Object> body =
        () -> {
          loads.incrementAndGet();
          return source.join();
        };
    Queue<Object> answers = new ConcurrentLinkedQueue<>();
    List<Thread> callers = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      boolean bySpring = i % 2 == 0;
      var caller =
          new Thread(
              () ->
                  answers.add(
                      bySpring
                          ? one.methods.sync("tea", body)
                          : one.cache.get("tea", key -> body.get())));
      callers.add(caller);
      caller.start();
      eventually(
          () ->
              assertThat(caller.getState()).isIn(Thread.State.WAITING, Thread.State.TIMED_WAITING));
    }
    var future = one.methods.futureSync("tea", completedFuture("its own"));
    source.complete("value");
    for (Thread caller : callers) {
      caller.join();
    }

    assertThat(loads).hasValue(1);
    assertThat(answers).hasSize(30).containsOnly("value");
    assertThat(future.join()).isEqualTo("value");
    assertThat(one.cache.containsKey("tea")).isFalse();
  }

  @Test
  void withTheServerDownNobodyJoinsALoadThatIsOlderThanTheBound() {
    server.kill();
    eventually(() -> assertThat(one.isInStep()).isFalse());
    var early = one.cache.getAsync("tea", key -> new CompletableFuture<>());
    clock.addAndGet(TimeUnit.SECONDS.toNanos(51));

    assertThat(one.cache.getAsync("tea", key -> completedFuture("new")))
        .isCompletedWithValue("new");
    assertThat(early).isNotDone();
  }
}
