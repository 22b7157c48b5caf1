package io.cuckooclock.internal.events;

import io.cuckooclock.EvictionListener;
import io.cuckooclock.internal.support.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryListenerException;
import javax.cache.event.EventType;
import org.jspecify.annotations.Nullable;

/**
 * All listeners of one cache. Events are published under their key's claim, which keeps each key's
 * in order: a synchronous listener runs then and there, and an asynchronous one's event is queued.
 */
public final class Listeners<K, V> {
  private static final long CLOSING_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final EventSource<K, V> source;
  private final @Nullable EvictionListener<? super K, ? super V> evictionListener;
  private final @Nullable Mailbox evictions;

  /** Replaced whole, under this object's monitor. */
  private volatile List<Registration<K, V>> registrations = List.of();

  private volatile boolean any;
  private volatile boolean hearsExpiry;
  private volatile boolean anyAsynchronous;
  private boolean closed;

  public Listeners(
      EventSource<K, V> source, @Nullable EvictionListener<? super K, ? super V> evictionListener) {
    this.source = source;
    this.evictionListener = evictionListener;
    this.evictions =
        evictionListener == null
            ? null
            : new Mailbox(source, "the eviction listener of " + source.description());
  }

  public void register(CacheEntryListenerConfiguration<K, V> configuration) {
    requireUnregistered(configuration); // before the factories run
    var registration = new Registration<>(configuration, source);
    try {
      add(registration);
    } catch (RuntimeException failure) {
      registration.close(System.nanoTime());
      throw failure;
    }
  }

  public void deregister(CacheEntryListenerConfiguration<K, V> configuration) {
    Registration<K, V> removed = remove(configuration);
    if (removed != null) {
      removed.close(System.nanoTime() + CLOSING_NANOS);
    }
  }

  public List<CacheEntryListenerConfiguration<K, V>> configurations() {
    return registrations.stream().map(registration -> registration.configuration).toList();
  }

  public boolean hearsExpiry() {
    return hearsExpiry;
  }

  /** Whether some listener sees a value only after the call that wrote it has returned. */
  public boolean runLater() {
    return anyAsynchronous || evictions != null;
  }

  /** Whether any of the standard's listeners is registered. */
  public boolean hearAny() {
    return any;
  }

  /**
   * Tells every listener, whichever of them fail.
   *
   * @param bytes what the event holds while it is queued, as far as that is known
   * @return what the caller must throw once its accounts are settled, if anything
   */
  public @Nullable Throwable publish(
      EventType type, K key, V value, @Nullable V oldValue, long bytes) {
    return any ? publishToAll(type, key, value, oldValue, bytes) : null;
  }

  /** Only queues, as the evicting thread may be writing another key, or another cache. */
  public void publishEviction(K key, V value, long bytes) {
    var listener = evictionListener;
    if (listener != null && evictions != null) {
      evictions.post(
          () -> listener.onEviction(source.keys().apply(key), source.values().apply(value)), bytes);
    }
  }

  /** Whether more expiry events would take a listener further past its part of the backlog. */
  public boolean isBehindOnExpiry() {
    for (Registration<K, V> registration : registrations) {
      if (registration.isBehind() && registration.hears(EventType.EXPIRED)) {
        return true;
      }
    }
    return false;
  }

  /** Whether {@link #awaitRoom} would wait now. */
  public boolean areFarBehind() {
    return (any && registrations.stream().anyMatch(Registration::isBehind))
        || (evictions != null && evictions.isBehind());
  }

  /** Called by a writer that has released its keys: waits for listeners that are far behind. */
  public void awaitRoom() {
    if (any) {
      registrations.forEach(Registration::awaitRoom);
    }
    if (evictions != null) {
      evictions.awaitRoom();
    }
  }

  /** Waits briefly for queued events. No delivery starts after this returns. */
  public void close() {
    long deadline = System.nanoTime() + CLOSING_NANOS;
    synchronized (this) {
      closed = true;
    }
    for (Registration<K, V> registration : registrations) {
      if (remove(registration.configuration) != null) {
        registration.close(deadline);
      }
    }
    if (evictions != null) {
      evictions.close(deadline);
    }
  }

  private @Nullable Throwable publishToAll(
      EventType type, K key, V value, @Nullable V oldValue, long bytes) {
    Throwable failure = null;
    for (Registration<K, V> registration : registrations) {
      try {
        if (registration.hears(type)) {
          registration.accept(new Event<>(source, type, key, value, oldValue), bytes);
        }
      } catch (CacheEntryListenerException | Error e) {
        failure = Failures.merge(failure, e);
      } catch (Exception e) {
        String message = "a listener of " + source.description() + " failed; the change stands";
        failure = Failures.merge(failure, new CacheEntryListenerException(message, e));
      }
    }
    return failure;
  }

  private synchronized void add(Registration<K, V> registration) {
    if (closed) {
      throw new IllegalStateException(source.description() + " is closed");
    }
    requireUnregistered(registration.configuration);
    var changed = new ArrayList<>(registrations);
    changed.add(registration);
    setRegistrations(changed);
  }

  private synchronized @Nullable Registration<K, V> remove(
      CacheEntryListenerConfiguration<K, V> configuration) {
    int index = configurations().indexOf(configuration);
    if (index < 0) {
      return null;
    }
    var changed = new ArrayList<>(registrations);
    Registration<K, V> removed = changed.remove(index);
    setRegistrations(changed);
    return removed;
  }

  private void setRegistrations(List<Registration<K, V>> changed) {
    registrations = List.copyOf(changed);
    any = !changed.isEmpty();
    anyAsynchronous =
        changed.stream().anyMatch(listener -> !listener.configuration.isSynchronous());
    hearsExpiry = changed.stream().anyMatch(listener -> listener.hears(EventType.EXPIRED));
  }

  private void requireUnregistered(CacheEntryListenerConfiguration<K, V> configuration) {
    if (any && configurations().contains(configuration)) {
      throw new IllegalArgumentException(
          "this listener configuration is already registered with " + source.description());
    }
  }
}
