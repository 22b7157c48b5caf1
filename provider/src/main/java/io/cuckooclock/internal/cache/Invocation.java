package io.cuckooclock.internal.cache;

import static java.util.Objects.requireNonNull;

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
  private final K key;
  private Effect effect = Effect.NONE;

  /** The cache's own form of the value as it now stands; null if absent. */
  private @Nullable V stored;

  /** Whether the backend may hold the key, so that removing it is more than undoing a creation. */
  private boolean mayBeInBackend;

  private Invocation(Store<K, V> store, K key, @Nullable V current) {
    this.store = store;
    this.key = key;
    this.stored = current;
    this.mayBeInBackend = current != null;
  }

  static <K, V, T> T run(
      Store<K, V> store, K key, EntryProcessor<K, V, T> processor, Object[] arguments) {
    try (Write<K, V> write = Write.open(store, key, Origin.ATOMIC)) {
      var invocation = new Invocation<>(store, key, write.lookUp());
      T result;
      try {
        result = processor.process(invocation, arguments);
      } catch (Exception e) {
        throw failure(e);
      }
      invocation.apply(write);
      return result;
    }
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
    return stored != null;
  }

  @Override
  public @Nullable V getValue() {
    if (effect == Effect.NONE) {
      var readThrough = store.backend.readThrough();
      if (stored == null && readThrough != null) {
        return load(store.backend.load(key, readThrough));
      }
      effect = Effect.ACCESS;
    }
    return store.copyPolicy.copyIfPresent(stored);
  }

  @Override
  public void setValue(V value) {
    requireRunning();
    store.copyPolicy.checkValue(value);
    stored = store.copyPolicy.copy(value);
    effect = Effect.PUT;
  }

  @Override
  public void remove() {
    requireRunning();
    mayBeInBackend |= effect != Effect.PUT;
    stored = null;
    effect = mayBeInBackend ? Effect.REMOVE : Effect.ACCESS;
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
    store.copyPolicy.checkValue(loaded);
    stored = store.copyPolicy.copy(loaded);
    mayBeInBackend = true;
    effect = Effect.LOAD;
    return loaded;
  }

  private void apply(Write<K, V> write) {
    Effect net = effect;
    effect = Effect.OVER;
    if (net == Effect.PUT) {
      V value = requireNonNull(stored);
      write.stage(value, Write.BY_POLICY);
      if (store.backend.writesThrough()) {
        store.backend.write(key, store.copyPolicy.copy(value));
      }
      write.commit(mayBeInBackend ? Origin.UPDATE : Origin.COMPUTED);
    } else if (net == Effect.ACCESS) {
      write.access();
    } else if (net == Effect.LOAD) {
      write.stage(requireNonNull(stored), Write.BY_POLICY);
      write.commit(Origin.LOAD);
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
