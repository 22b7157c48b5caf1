package io.cuckooclock.internal.loading;

import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.support.Log;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Loads for callers that compute by themselves between a read and a put, as a plain cached method
 * does. A miss gives a <em>ticket</em>, and the put that shows it is a load and no change: other
 * nodes do not hear of it, and it is dropped if the key was written since.
 *
 * <p>To refresh, one caller is given a ticket for a value that is still there. The cache never
 * hears that such a caller has failed, so its turn lasts twice as long as slow callers lately took.
 */
public final class Tickets<K, V> {
  /** One caller's load. It need never be redeemed. */
  public static final class Ticket<K, V> {
    private final Load<K, V> load;
    private final AtomicBoolean redeemed = new AtomicBoolean();

    private Ticket(Load<K, V> load) {
      this.load = load;
    }

    public boolean isRefresh() {
      return load.turn != null;
    }
  }

  private final Store<K, V> store;
  private final Loads<K, V> loads;
  private final RefreshPacer<K, V> pacer;
  private final Results<K, V> results;

  /**
   * The longest time from a ticket to its put, fading with each shorter one. Races are harmless.
   */
  private volatile long slowest;

  Tickets(Store<K, V> store, Loads<K, V> loads, RefreshPacer<K, V> pacer, Results<K, V> results) {
    this.store = store;
    this.loads = loads;
    this.pacer = pacer;
    this.results = results;
  }

  /** For a caller that has missed. */
  public Ticket<K, V> issue(K key) {
    return new Ticket<>(loads.beginWatched(key));
  }

  /** For a caller that computes whatever the key holds now. */
  public Ticket<K, V> issueToReplace(K key) {
    Ticket<K, V> ticket = issue(key);
    ticket.load.replaces = store.reader().peekKey(key);
    return ticket;
  }

  /** For a caller that has found its value due. Null if it is not this caller's turn. */
  public @Nullable Ticket<K, V> tryIssueToRefresh(K key) {
    RefreshPacer.Turn<K> turn = pacer.tryTake(key, 2 * slowest);
    if (turn == null) {
      return null;
    }
    Ticket<K, V> ticket = issueToReplace(turn.id.key);
    ticket.load.turn = turn;
    return ticket;
  }

  /**
   * Stores a ticket's result. A second one, as from a publisher's second subscriber, is dropped.
   */
  public void redeem(Ticket<K, V> ticket, V result, Keeper<K, V> keeper, boolean mayWait) {
    if (ticket.redeemed.getAndSet(true)) {
      return;
    }
    Load<K, V> load = ticket.load;
    if (store.lifetimes().refreshes()) {
      long took = store.budget().ticker().now() - load.startTime;
      long before = slowest;
      slowest = Math.max(Math.min(took, RefreshPacer.HANG_NANOS), before - before / 256);
    }
    if (store.reader().isOwnKey(load.key())) {
      loads.cancel(load); // an outer call computes this key, and its result is the one to keep
    } else if (mayWait) {
      results.store(load, result, keeper);
    } else {
      results.storeWithoutWaiting(load, result, keeper, this::logIfFailed);
    }
  }

  private void logIfFailed(@Nullable Throwable failure) {
    if (failure != null) {
      Log.warn("could not store a method's result in " + store, failure);
    }
  }
}
