package io.cuckooclock.internal.events;

import io.cuckooclock.internal.support.Callbacks;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryEventFilter;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.event.CacheEntryListener;
import javax.cache.event.CacheEntryRemovedListener;
import javax.cache.event.CacheEntryUpdatedListener;
import javax.cache.event.EventType;
import org.jspecify.annotations.Nullable;

/** One listener with its filter and, if it is asynchronous, its mailbox. */
final class Registration<K, V> {
  final CacheEntryListenerConfiguration<K, V> configuration;

  private final CacheEntryListener<? super K, ? super V> listener;
  private final @Nullable CacheEntryEventFilter<? super K, ? super V> filter;
  private final @Nullable Mailbox mailbox;
  private final Map<EventType, Consumer<List<CacheEntryEvent<? extends K, ? extends V>>>> handlers =
      new EnumMap<>(EventType.class);
  private volatile boolean closed;

  Registration(CacheEntryListenerConfiguration<K, V> configuration, EventSource<K, V> source) {
    this.configuration = configuration;
    this.listener = configuration.getCacheEntryListenerFactory().create();
    try {
      var filterFactory = configuration.getCacheEntryEventFilterFactory();
      this.filter = filterFactory == null ? null : filterFactory.create();
    } catch (Throwable failure) {
      Callbacks.closeQuietly(listener);
      throw failure;
    }
    this.mailbox =
        configuration.isSynchronous()
            ? null
            : new Mailbox(source, "a listener of " + source.description());
    findHandlers();
  }

  boolean hears(EventType type) {
    return handlers.containsKey(type);
  }

  /** Throws what a synchronous listener or its filter throws. */
  void accept(Event<K, V> event, long bytes) {
    if (mailbox == null) {
      deliver(event);
    } else {
      mailbox.post(() -> deliver(event), bytes);
    }
  }

  boolean isBehind() {
    return mailbox != null && mailbox.isBehind();
  }

  void awaitRoom() {
    if (mailbox != null) {
      mailbox.awaitRoom();
    }
  }

  void close(long deadline) {
    if (mailbox != null) {
      mailbox.close(deadline);
    }
    closed = true;
    Callbacks.closeQuietly(listener);
    if (filter != listener) {
      Callbacks.closeQuietly(filter);
    }
  }

  private void deliver(Event<K, V> event) {
    var handler = handlers.get(event.getEventType());
    if (handler != null && !closed && (filter == null || filter.evaluate(event))) {
      handler.accept(List.of(event));
    }
  }

  /** A listener of supertypes only ever reads its events, so it can pass for one of K and V. */
  @SuppressWarnings("unchecked")
  private void findHandlers() {
    var narrowed = (CacheEntryListener<K, V>) listener;
    if (narrowed instanceof CacheEntryCreatedListener<K, V> created) {
      handlers.put(EventType.CREATED, created::onCreated);
    }
    if (narrowed instanceof CacheEntryUpdatedListener<K, V> updated) {
      handlers.put(EventType.UPDATED, updated::onUpdated);
    }
    if (narrowed instanceof CacheEntryRemovedListener<K, V> removed) {
      handlers.put(EventType.REMOVED, removed::onRemoved);
    }
    if (narrowed instanceof CacheEntryExpiredListener<K, V> expired) {
      handlers.put(EventType.EXPIRED, expired::onExpired);
    }
  }
}
