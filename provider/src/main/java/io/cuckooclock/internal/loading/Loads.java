package io.cuckooclock.internal.loading;

import io.cuckooclock.internal.budget.Ticker;
import io.cuckooclock.internal.copying.CopyException;
import io.cuckooclock.internal.stats.LoadCounters;
import io.cuckooclock.internal.store.Interceptor;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Table;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * A cache's loads in flight. Every load begins and ends here.
 *
 * <p><b>The idea.</b> A load is an object and not a thread, so callers can share it whether they
 * wait for it or not, and whether or not the cache keeps its result. At most one is
 * <em>registered</em> for each key. A write, a removal or a clear takes it out of the register; of
 * changes elsewhere the interceptors are asked. It is <em>current</em> until either happens.
 *
 * <p><b>Invariants.</b>
 *
 * <ul>
 *   <li>A load is registered before it reads its source, and a change deregisters it before its
 *       call returns. Only a current load can be joined, so nobody gets a value from before a
 *       change that had ended when they asked.
 *   <li>A load that does not hold its key's claim throughout is stored only if it is current under
 *       that claim ({@link Results}).
 *   <li>A load stays registered until its result is visible, and whoever registers the next looks
 *       at the key again. So callers that miss together compute once.
 *   <li>Those who joined are told after the claim is released, as their callbacks run then.
 * </ul>
 */
final class Loads<K, V> implements Interceptor {
  /** Loads that hang and that nobody asks for again are swept out once there are more than this. */
  private static final int MANY_LOADS = 1024;

  /** How long a caller waits for a load before it looks for a deadlock or a hang. */
  private static final long CHECK_MILLIS = 100;

  private final Store<K, V> store;
  private final Ticker ticker;
  private final LoadCounters counters;
  private final RefreshPacer<K, V> pacer;

  /** A load is counted in flight for as long as it is here, so most writes need not look. */
  private final Map<LoadKey<?>, Load<K, V>> register = new ConcurrentHashMap<>();

  /** Made on first use, as only cached methods need them. */
  private volatile @Nullable Watches watches;

  /** Set before the first load begins. Until then a write pays for this one read. */
  private volatile boolean used;

  private volatile long lastSweep;

  Loads(Store<K, V> store, RefreshPacer<K, V> pacer) {
    this.store = store;
    this.ticker = store.budget().ticker();
    this.counters = store.counters().loads();
    this.pacer = pacer;
  }

  /**
   * Makes a load for the caller to begin. The key must not change while a write may look for it.
   */
  Load<K, V> create(K key) {
    if (!used) {
      used = true;
    }
    return new Load<>(new LoadKey<>(key), ticker.now(), store.interceptor().stamp());
  }

  /**
   * Begins the load, unless its key has a current one.
   *
   * @return null if it has begun, and the caller owns it; else the one that the caller has joined
   */
  Load.@Nullable Joined<K, V> beginOrJoin(Load<K, V> load) {
    boolean begun = false;
    counters.countStart(load.id.hash);
    try {
      for (Load<K, V> other; (other = register.putIfAbsent(load.id, load)) != null; ) {
        if (!hangs(other, load.startTime) && !isOutdated(other, load.startTime)) {
          Load.Joined<K, V> joined = other.join();
          if (joined != null) {
            return joined;
          }
        }
        register.remove(other.id, other);
      }
      begun = true;
    } finally {
      if (!begun) {
        counters.countEnd(load.id.hash);
      }
    }
    sweepIfDue(load.startTime);
    return null;
  }

  /** Begins a load that nobody can join, for a caller that holds the key's claim throughout. */
  Load<K, V> beginAlone(K key) {
    Load<K, V> load = create(key);
    counters.countStart(load.id.hash);
    return load;
  }

  /** Begins a load that nobody can join, and that its owner may never end. */
  Load<K, V> beginWatched(K key) {
    Load<K, V> load = create(key);
    load.watch = watches().watch(load.id);
    return load;
  }

  /** Begins the refresh that a turn allows. Null, and the turn is over, if none is needed now. */
  @Nullable Load<K, V> beginRefresh(RefreshPacer.Turn<K> turn) {
    Load<K, V> load = create(turn.id.key);
    load.turn = turn;
    if (beginOrJoin(load) != null) {
      pacer.end(turn);
      return null;
    }
    load.replaces = store.reader().peekIfDue(load.key());
    if (load.replaces == null) {
      cancel(load);
      return null;
    }
    return load;
  }

  /**
   * Whether the caller is inside a callback or a load of this key, so that waiting could never end.
   */
  boolean isOwnKey(K key) {
    Load<K, V> load = registered(key, Table.hash(key));
    return (load != null && load.runner == Thread.currentThread()) || store.reader().isOwnKey(key);
  }

  /** Lets nobody else join a load whose key has been released, though it ends only later. */
  void deregister(Load<K, V> load) {
    register.remove(load.id, load);
  }

  boolean isCurrent(Load<K, V> load) {
    boolean unchanged =
        load.watch != null ? !load.watch.sawChange() : register.get(load.id) == load;
    return unchanged && !isOutdated(load, ticker.now());
  }

  /**
   * Ends a load with its result. Those who joined get a copy, as the owner may change its own.
   *
   * @param stored the cache's copy of the result, if it has one
   */
  void succeed(Load<K, V> load, @Nullable V result, @Nullable V stored) {
    var joiners = end(load);
    if (load.turn != null) {
      pacer.end(load.turn);
    }
    if (joiners != null) {
      try {
        V shared = stored != null || result == null ? stored : store.copyPolicy().copy(result);
        joiners.complete(Load.Outcome.of(shared));
      } catch (Throwable uncopied) {
        joiners.complete(Load.Outcome.failed(uncopied));
      }
    }
  }

  /** Ends a load with a failure, unless it has ended. */
  void fail(Load<K, V> load, Throwable failure) {
    if (load.hasEnded()) {
      return;
    }
    try {
      if (load.turn != null) {
        pacer.fail(load.turn, failure);
      }
    } finally {
      var joiners = end(load);
      if (joiners != null) {
        joiners.complete(Load.Outcome.failed(failure));
      }
    }
  }

  /**
   * Ends a load that has not run, say as its key has a value by now. Those who joined ask again.
   */
  void cancel(Load<K, V> load) {
    var joiners = end(load);
    if (load.turn != null) {
      pacer.end(load.turn);
    }
    if (joiners != null) {
      joiners.complete(Load.Outcome.cancelled());
    }
  }

  /**
   * Waits for a load that the caller has joined.
   *
   * @return its outcome, or null if it has none to share and the caller must try for itself
   */
  Load.@Nullable Outcome<V> await(Load.Joined<K, V> joined) {
    Load<K, V> load = joined.load();
    Load.Outcome<V> outcome;
    while ((outcome = poll(joined.outcome())) == null) {
      if (load.waitsForOtherKeys || hangs(load, ticker.now())) {
        register.remove(load.id, load);
        return null;
      }
      store.awaitRelease(load.key(), load.id.hash); // where the deadlock detector sees this thread
    }
    store.requireOpen();
    if (outcome.failure() instanceof CopyException uncopied) {
      throw uncopied; // the caller's own result would fare no better
    }
    return outcome.failure() == null && !outcome.isCancelled() ? outcome : null;
  }

  @Override
  public Decision decide(
      Origin origin, Entry<?, ?> entry, @Nullable Object oldValue, Object value) {
    if (used && origin != Origin.LOAD) {
      Load<K, V> load = registered(entry.key, entry.hash);
      // A load's own commit leaves it registered, as its value is not visible yet.
      changed(entry.key, entry.hash, load == null || load.committing ? null : load);
    }
    return Decision.STORE;
  }

  @Override
  public boolean ignores(Object value) {
    return !used;
  }

  @Override
  public void removed(Origin origin, Object key) {
    if (used) {
      int hash = Table.hash(key);
      changed(key, hash, registered(key, hash));
    }
  }

  @Override
  public void beforeClear() {
    register.clear();
    Watches watching = watches;
    if (watching != null) {
      watching.allChanged();
    }
  }

  private void changed(Object key, int hash, @Nullable Load<K, V> overtaken) {
    if (overtaken != null) {
      register.remove(overtaken.id, overtaken);
    }
    Watches watching = watches;
    if (watching != null) {
      watching.changed(new LoadKey<>(key, hash));
    }
  }

  private @Nullable CompletableFuture<Load.Outcome<V>> end(Load<K, V> load) {
    var joiners = load.end();
    store.counters().missCost().stop(load.id.hash, false); // if it has stored nothing

    if (load.watch == null) {
      register.remove(load.id, load);
      counters.countEnd(load.id.hash);
    }
    return joiners;
  }

  private Load.@Nullable Outcome<V> poll(CompletableFuture<Load.Outcome<V>> joined) {
    try {
      return joined.get(CHECK_MILLIS, TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      return null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CacheException(store + ": interrupted while waiting for another caller's load");
    } catch (ExecutionException e) {
      throw new AssertionError("a failure is an outcome too", e);
    }
  }

  private @Nullable Load<K, V> registered(Object key, int hash) {
    return counters.mayBeInFlight(hash) ? register.get(new LoadKey<>(key, hash)) : null;
  }

  private boolean isOutdated(Load<K, V> load, long now) {
    return store.interceptor().outdates(load.key(), load.stamp, now - load.startTime);
  }

  private static boolean hangs(Load<?, ?> load, long now) {
    return now - load.startTime >= RefreshPacer.HANG_NANOS;
  }

  private void sweepIfDue(long now) {
    if (now - lastSweep >= RefreshPacer.HANG_NANOS) {
      lastSweep = now;
      if (register.size() > MANY_LOADS) {
        register.values().removeIf(load -> hangs(load, now));
      }
    }
  }

  private Watches watches() {
    Watches watching = watches;
    return watching != null ? watching : createWatches();
  }

  private synchronized Watches createWatches() {
    if (watches == null) {
      watches = new Watches();
    }
    return watches;
  }
}
