package io.cuckooclock.guarantees;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.event.CacheEntryRemovedListener;
import javax.cache.event.CacheEntryUpdatedListener;
import javax.cache.event.EventType;

/** A listener of all four kinds, which keeps what it hears. */
final class Recorder<K, V>
    implements CacheEntryCreatedListener<K, V>,
        CacheEntryUpdatedListener<K, V>,
        CacheEntryRemovedListener<K, V>,
        CacheEntryExpiredListener<K, V> {
  final Queue<Event<K, V>> events = new ConcurrentLinkedQueue<>();
  volatile Consumer<Event<K, V>> afterEvent = event -> {};

  record Event<K, V>(EventType type, K key, V oldValue, V value) {
    static <K, V> Event<K, V> created(K key, V value) {
      return new Event<>(EventType.CREATED, key, null, value);
    }

    static <K, V> Event<K, V> updated(K key, V oldValue, V value) {
      return new Event<>(EventType.UPDATED, key, oldValue, value);
    }

    static <K, V> Event<K, V> removed(K key, V value) {
      return new Event<>(EventType.REMOVED, key, value, value);
    }

    static <K, V> Event<K, V> expired(K key, V value) {
      return new Event<>(EventType.EXPIRED, key, value, value);
    }
  }

  static <K, V> Recorder<K, V> listeningTo(Cache<K, V> cache, boolean synchronous) {
    var recorder = new Recorder<K, V>();
    cache.registerCacheEntryListener(recorder.registration(synchronous));
    return recorder;
  }

  MutableCacheEntryListenerConfiguration<K, V> registration(boolean synchronous) {
    return new MutableCacheEntryListenerConfiguration<>(() -> this, null, true, synchronous);
  }

  long count(EventType type) {
    return events.stream().filter(event -> event.type() == type).count();
  }

  Map<K, List<Event<K, V>>> byKey() {
    return events.stream().collect(groupingBy(Event::key));
  }

  @Override
  public void onCreated(Iterable<CacheEntryEvent<? extends K, ? extends V>> batch) {
    hear(EventType.CREATED, batch);
  }

  @Override
  public void onUpdated(Iterable<CacheEntryEvent<? extends K, ? extends V>> batch) {
    hear(EventType.UPDATED, batch);
  }

  @Override
  public void onRemoved(Iterable<CacheEntryEvent<? extends K, ? extends V>> batch) {
    hear(EventType.REMOVED, batch);
  }

  @Override
  public void onExpired(Iterable<CacheEntryEvent<? extends K, ? extends V>> batch) {
    hear(EventType.EXPIRED, batch);
  }

  private void hear(EventType type, Iterable<CacheEntryEvent<? extends K, ? extends V>> batch) {
    for (CacheEntryEvent<? extends K, ? extends V> heard : batch) {
      assertThat(heard.getEventType()).isEqualTo(type);
      var event = new Event<K, V>(type, heard.getKey(), heard.getOldValue(), heard.getValue());
      events.add(event);
      afterEvent.accept(event);
    }
  }
}
