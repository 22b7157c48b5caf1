package io.cuckooclock.loading;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.reactivestreams.Publisher;
import org.springframework.cache.annotation.CacheConfig;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Every form of cached method. The caller supplies the body, and so sees when it runs. */
@CacheConfig(cacheNames = "results")
class Methods {
  /** A form of {@code @Cacheable}, seen as a future of one value. */
  enum Form {
    PLAIN,
    SYNC,
    FUTURE,
    FUTURE_SYNC,
    MONO,
    MONO_SYNC,
    FLUX,
    FLUX_SYNC;

    boolean isAsync() {
      return this != PLAIN && this != SYNC;
    }

    boolean isSync() {
      return name().endsWith("SYNC");
    }

    <T> CompletableFuture<T> call(
        Methods methods, Object key, Supplier<CompletableFuture<T>> body) {
      Supplier<Mono<T>> mono = () -> Mono.fromFuture(body.get(), true);
      try {
        return switch (this) {
          case PLAIN -> completedFuture(methods.plain(key, () -> body.get().join()));
          case SYNC -> completedFuture(methods.sync(key, () -> body.get().join()));
          case FUTURE -> methods.future(key, body);
          case FUTURE_SYNC -> methods.futureSync(key, body);
          case MONO -> methods.mono(key, mono).toFuture();
          case MONO_SYNC -> methods.monoSync(key, mono).toFuture();
          case FLUX -> methods.flux(key, mono).singleOrEmpty().toFuture();
          case FLUX_SYNC -> methods.fluxSync(key, mono).singleOrEmpty().toFuture();
        };
      } catch (CompletionException e) {
        return failedFuture(e.getCause());
      }
    }
  }

  @Cacheable(key = "#key")
  public <T> T plain(Object key, Supplier<T> body) {
    return body.get();
  }

  @Cacheable(key = "#key", sync = true)
  public <T> T sync(Object key, Supplier<T> body) {
    return body.get();
  }

  @Cacheable(key = "#key")
  public <T> CompletableFuture<T> future(Object key, Supplier<CompletableFuture<T>> body) {
    return body.get();
  }

  @Cacheable(key = "#key", sync = true)
  public <T> CompletableFuture<T> futureSync(Object key, Supplier<CompletableFuture<T>> body) {
    return body.get();
  }

  @Cacheable(key = "#key")
  public <T> Mono<T> mono(Object key, Supplier<Mono<T>> body) {
    return body.get();
  }

  @Cacheable(key = "#key", sync = true)
  public <T> Mono<T> monoSync(Object key, Supplier<Mono<T>> body) {
    return body.get();
  }

  @Cacheable(key = "#key")
  public <T> Flux<T> flux(Object key, Supplier<? extends Publisher<T>> body) {
    return Flux.from(body.get());
  }

  @Cacheable(key = "#key", sync = true)
  public <T> Flux<T> fluxSync(Object key, Supplier<? extends Publisher<T>> body) {
    return Flux.from(body.get());
  }

  @Cacheable(
      cacheNames = {"results", "others"},
      key = "#key")
  public <T> T inTwo(Object key, Supplier<T> body) {
    return body.get();
  }

  @Cacheable(key = "#key", cacheManager = "cacheManager")
  public <T> T byManager(Object key, Supplier<T> body) {
    return body.get();
  }

  @Cacheable(key = "#key", cacheResolver = "toOthers")
  public <T> T byResolver(Object key, Supplier<T> body) {
    return body.get();
  }

  @CachePut(key = "#key")
  public <T> T put(Object key, T value) {
    return value;
  }

  @CachePut(key = "#key")
  public <T> Mono<T> putLater(Object key, T value) {
    return Mono.just(value);
  }

  @CacheEvict(key = "#key")
  public void evict(Object key) {}

  @CacheEvict(key = "#key")
  public Mono<Void> evictLater(Object key) {
    return Mono.empty();
  }

  @CacheEvict(allEntries = true)
  public void evictAll() {}
}
