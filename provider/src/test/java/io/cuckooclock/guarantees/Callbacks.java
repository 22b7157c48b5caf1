package io.cuckooclock.guarantees;

import io.cuckooclock.Copier;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Weigher;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.cache.Cache;
import javax.cache.event.CacheEntryEventFilter;

/** Every kind of user code on one cache, each of which a test can make misbehave once. */
final class Callbacks {
  static final Duration LIFETIME = Duration.ofMinutes(1);

  final Store<String, String> store = new Store<>();
  final Recorder<String, String> listener = new Recorder<>();
  private final Map<Kind, Runnable> armed = new ConcurrentHashMap<>();

  enum Kind {
    LOADER,
    WRITER,
    PROCESSOR,
    LISTENER,
    FILTER,
    EXPIRY_POLICY,
    WEIGHER,
    COPIER
  }

  CuckooClockConfiguration<String, String> wire(CuckooClockConfiguration<String, String> base) {
    store.beforeLoad = () -> enter(Kind.LOADER);
    store.beforeWrite = () -> enter(Kind.WRITER);
    listener.afterEvent = event -> enter(Kind.LISTENER);
    CacheEntryEventFilter<String, String> filter = event -> enter(Kind.FILTER, true);
    Weigher<String, String> weigher = (key, value) -> enter(Kind.WEIGHER, 100L * value.length());
    Copier<String> copier = value -> enter(Kind.COPIER, value);
    var lifetime = Lifetimes.seconds(LIFETIME.toSeconds());
    return Lifetimes.of(lifetime, null, lifetime)
        .whenAsked(() -> enter(Kind.EXPIRY_POLICY))
        .applyTo(store.readThrough(store.writeThrough(base)))
        .setBudget(4 << 20)
        .setWeigherFactory(() -> weigher)
        .setCopierFactory(() -> copier)
        .addCacheEntryListenerConfiguration(
            listener.registration(true).setCacheEntryEventFilterFactory(() -> filter));
  }

  /** Runs the action inside the next call of this kind. */
  void once(Kind kind, Runnable action) {
    armed.put(kind, action);
  }

  /** Gives an absent key this value, by a call that passes through the kind. */
  void createThrough(Kind kind, Cache<String, String> cache, String key, String value) {
    switch (kind) {
      case LOADER -> {
        store.rows.put(key, value);
        cache.get(key);
      }
      case PROCESSOR ->
          cache.invoke(
              key,
              (entry, arguments) -> {
                entry.setValue(value);
                return enter(Kind.PROCESSOR, null);
              });
      default -> cache.put(key, value);
    }
  }

  private void enter(Kind kind) {
    Runnable action = armed.remove(kind);
    if (action != null) {
      action.run();
    }
  }

  private <T> T enter(Kind kind, T result) {
    enter(kind);
    return result;
  }
}
