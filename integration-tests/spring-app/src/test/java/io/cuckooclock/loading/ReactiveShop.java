package io.cuckooclock.loading;

import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.support.ChildJvm;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.context.annotation.Import;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.util.ClassUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import reactor.blockhound.BlockHound;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;

/** A WebFlux application on Netty, in a JVM of its own, as BlockHound rewrites the JDK. */
@EnableAutoConfiguration
@EnableCaching
@RestController
@Import({ReactiveShop.Prices.class, Methods.class})
class ReactiveShop {
  private static final String NETTY_ON_BOOT_3 =
      "org.springframework.boot.web.embedded.netty.NettyReactiveWebServerFactory";
  private static final String NETTY_ON_BOOT_4 =
      "org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory";

  /** The stack of each call that has blocked an event loop. */
  private static final Queue<String> BLOCKED = new ConcurrentLinkedQueue<>();

  private static final AtomicInteger SUBSCRIBED = new AtomicInteger();
  private static final AtomicInteger CANCELLED = new AtomicInteger();
  private static final AtomicInteger COMPUTED = new AtomicInteger();
  private static final Sinks.One<String> SOURCE = Sinks.one();

  private final Prices prices;
  private final Methods methods;

  ReactiveShop(Prices prices, Methods methods) {
    this.prices = prices;
    this.methods = methods;
  }

  static class Prices {
    @Cacheable(cacheNames = "prices", sync = true)
    public Mono<String> price(String product) {
      return askSupplier(product);
    }

    /** The answer arrives on a thread that must not block. */
    private Mono<String> askSupplier(String product) {
      COMPUTED.incrementAndGet();
      return SOURCE
          .asMono()
          .map(price -> product + " costs " + price)
          .publishOn(Schedulers.parallel());
    }
  }

  @GetMapping("/prices/{product}")
  Mono<String> price(@PathVariable String product) {
    return prices
        .price(product)
        .doOnSubscribe(subscription -> SUBSCRIBED.incrementAndGet())
        .doOnCancel(CANCELLED::incrementAndGet);
  }

  /** Loads, refreshes, puts and evicts a few keys from all event loops at once. */
  @GetMapping("/churn")
  Mono<String> churn() {
    return Flux.range(0, 5_000)
        .parallel()
        .runOn(Schedulers.parallel())
        .flatMap(this::someCall)
        .then()
        .thenReturn("churned");
  }

  /** Shows that BlockHound is watching. */
  @GetMapping("/block")
  String block() {
    LockSupport.parkNanos(1);
    return Thread.currentThread().getName();
  }

  private Mono<?> someCall(int number) {
    int key = number % 3;
    Supplier<Mono<Integer>> body = () -> Mono.just(number).publishOn(Schedulers.parallel());
    return switch (number % 101) {
      case 0 -> methods.putLater(key, number);
      case 50 -> methods.evictLater(key);
      default -> number % 5 < 2 ? methods.mono(key, body) : methods.monoSync(key, body);
    };
  }

  public static void main(String[] arguments) throws Exception {
    BlockHound.builder()
        .loadIntegrations()
        .blockingMethodCallback(
            method -> BLOCKED.add(Arrays.toString(new Throwable().getStackTrace())))
        .install();
    // Tomcat is on the class path too, and yields only to a bean.
    Class<?> netty =
        ClassUtils.isPresent(NETTY_ON_BOOT_3, null)
            ? Class.forName(NETTY_ON_BOOT_3)
            : Class.forName(NETTY_ON_BOOT_4);
    var application = new SpringApplication(ReactiveShop.class);
    application.setWebApplicationType(WebApplicationType.REACTIVE);
    application.addInitializers((GenericApplicationContext context) -> context.registerBean(netty));
    try (var context = application.run(arguments)) {
      context.getBean(CacheInterceptor.class).getKeyGenerator(); // Spring makes it under a lock
      ChildJvm.serve(
          question ->
              switch (question) {
                case "port" -> context.getEnvironment().getRequiredProperty("local.server.port");
                case "subscribed" -> SUBSCRIBED;
                case "cancelled" -> CANCELLED;
                case "computed" -> COMPUTED;
                case "answer" -> SOURCE.tryEmitValue("3");
                case "refreshes" -> context.getBean(CuckooClockManager.class).usage().refreshes();
                default -> drainBlocked();
              });
    }
  }

  private static List<String> drainBlocked() {
    return Stream.generate(BLOCKED::poll).takeWhile(stack -> stack != null).distinct().toList();
  }
}
