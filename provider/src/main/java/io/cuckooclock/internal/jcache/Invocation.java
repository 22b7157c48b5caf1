package io.cuckooclock.internal.jcache;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.loading.Loading;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.PlainWrites;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.store.Write;
import io.cuckooclock.internal.support.Unwrapping;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Table;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorException;
import javax.cache.processor.MutableEntry;
import org.jspecify.annotations.Nullable;

/** One run of an entry processor. It notes what the processor does, and applies the net effect. */
final class Invocation<K, V> implements MutableEntry<K, V> {
  private enum Effect {
    NONE,
    ACCESS,
    LOAD,
    PUT,
    REMOVE,
    /** The processor has returned, so the entry is no longer its to change. */
    OVER
  }

  private final Store<K, V> store;
  private final Loading<K, V> loader;

  private final K key;
  private Effect effect = Effect.NONE;

  /** The value as it now stands, as it was given; null if absent. */
  private @Nullable V given;

  /** The cache's own form of it; null also if it is too large to be stored. */
  private @Nullable V stored;

  /**
   * Whether the system of record may hold the key, so that removing it is more than undoing a
   * creation.
   */
  private boolean mayBeWritten;

  private Invocation(Store<K, V> store, Loading<K, V> loader, K key, @Nullable V current) {
    this.store = store;
    this.loader = loader;
    this.key = key;
    this.given = current;
    this.stored = current;
    this.mayBeWritten = current != null;
  }

  static <K, V, T> T run(
      Store<K, V> store,
      Loading<K, V> loader,
      K key,
      EntryProcessor<K, V, T> processor,
      Object[] arguments) {
    Entry<K, V> owned = store.plainWrites().tryClaimPresent(key);
    return owned == null
        ? runInWrite(store, loader, key, processor, arguments)
        : runInPlace(store, loader, key, owned, processor, arguments);
  }

  /** Passes on a processor's own exception as it is, since Spring looks one level down. */
  static EntryProcessorException failure(Exception cause) {
    return cause instanceof EntryProcessorException own ? own : new EntryProcessorException(cause);
  }

  @Override
  public K getKey() {
    return key;
  }

  @Override
  public boolean exists() {
    return given != null;
  }

  @Override
  public @Nullable V getValue() {
    if (effect == Effect.NONE) {
      if (given == null) {
        return load(loader.fetch(key));
      }
      effect = Effect.ACCESS;
    }
    return stored == null ? given : store.copyPolicy().copyOut(stored);
  }

  @Override
  public void setValue(V value) {
    requireRunning();
    store.copyPolicy().checkValue(value);
    stored = store.copyIn(key, value);
    given = value;
    effect = Effect.PUT;
  }

  @Override
  public void remove() {
    requireRunning();
    mayBeWritten |= effect != Effect.PUT;
    given = null;
    stored = null;
    effect = mayBeWritten ? Effect.REMOVE : Effect.ACCESS;
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    return Unwrapping.unwrap(this, type, MutableEntry.class);
  }

  private @Nullable V load(@Nullable V loaded) {
    if (loaded == null) {
      effect = Effect.ACCESS;
      return null;
    }
    store.copyPolicy().checkValue(loaded);
    stored = store.copyIn(key, loaded);
    given = loaded;
    mayBeWritten = true;
    effect = Effect.LOAD;
    return loaded;
  }

  private static <K, V, T> T runInWrite(
      Store<K, V> store,
      Loading<K, V> loader,
      K key,
      EntryProcessor<K, V, T> processor,
      Object[] arguments) {
    try (Write<K, V> write = store.claim(key, Origin.ATOMIC)) {
      var invocation = new Invocation<>(store, loader, key, write.lookUp());
      if (!invocation.exists()) {
        store.counters().missCost().start(Table.hash(key));
      }
      T result = invocation.process(processor, arguments);
      invocation.apply(invocation.end(), write);
      return result;
    }
  }

  /**
   * Takes the shortcut of {@code PlainWrites} if the processor just sets a value. The invocation is
   * made here, as the compiler must allocate one that is passed to a method too large to inline.
   */
  private static <K, V, T> T runInPlace(
      Store<K, V> store,
      Loading<K, V> loader,
      K key,
      Entry<K, V> owned,
      EntryProcessor<K, V, T> processor,
      Object[] arguments) {
    PlainWrites<K, V> writes = store.plainWrites();
    Invocation<K, V> invocation;
    T result;
    try {
      invocation = new Invocation<>(store, loader, key, owned.ownersValue());
      result = invocation.process(processor, arguments);
    } catch (Throwable failure) {
      writes.abandon(owned);
      throw failure;
    }
    Effect net = invocation.end();
    if (net != Effect.PUT || !writes.tryUpdate(owned, requireNonNull(invocation.stored))) {
      try (Write<K, V> write = writes.toWrite(owned, Origin.ATOMIC)) {
        invocation.apply(net, write);
      }
    }
    return result;
  }

  private <T> T process(EntryProcessor<K, V, T> processor, Object[] arguments) {
    try {
      return processor.process(this, arguments);
    } catch (Exception e) {
      throw failure(e);
    }
  }

  /** Returns the net effect. */
  private Effect end() {
    Effect net = effect;
    effect = Effect.OVER;
    return net;
  }

  private void apply(Effect net, Write<K, V> write) {
    if (net == Effect.PUT) {
      write.putCopy(
          key, requireNonNull(given), stored, mayBeWritten ? Origin.UPDATE : Origin.COMPUTED);
    } else if (net == Effect.ACCESS) {
      write.access();
    } else if (net == Effect.LOAD) {
      write.putCopy(key, requireNonNull(given), stored, Origin.LOAD);
    } else if (net == Effect.REMOVE) {
      write.remove(key);
    }
  }

  private void requireRunning() {
    if (effect == Effect.OVER) {
      throw new IllegalStateException("an entry can be changed only while its processor runs");
    }
  }
}
