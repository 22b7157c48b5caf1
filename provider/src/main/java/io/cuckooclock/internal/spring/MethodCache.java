package io.cuckooclock.internal.spring;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.budget.Limit;
import io.cuckooclock.internal.copying.CopyException;
import io.cuckooclock.internal.jcache.CuckooCache;
import io.cuckooclock.internal.loading.AsyncLoader;
import io.cuckooclock.internal.loading.Keeper;
import io.cuckooclock.internal.loading.Loading;
import io.cuckooclock.internal.loading.Tickets;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Reader;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.store.Write;
import io.cuckooclock.internal.support.Log;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/**
 * A cache as cached methods use it. A method's result is stored as an entry processor's is, with
 * the writer and the count of a put, but other nodes take it for a load.
 *
 * <p>A method never fails for the cache's sake. Where the built-in copier cannot copy its key or
 * its result, the caller gets the result, nothing is cached, and an older value goes.
 */
public final class MethodCache {
  /** What a read gives a caller that must now run its method. It need never be filled. */
  public final class Miss {
    private final Tickets.Ticket<Object, Object> ticket;
    private final Object key;
    private final boolean mayWait;

    private Miss(Tickets.Ticket<Object, Object> ticket, Object key, boolean mayWait) {
      this.ticket = ticket;
      this.key = key;
      this.mayWait = mayWait;
    }

    /** Whether the key has a value, which this caller is to refresh. */
    public boolean isRefresh() {
      return ticket.isRefresh();
    }

    /** An expression may have read another key through the same view. */
    public boolean isOf(Object other) {
      return key.equals(other);
    }

    public void fill(Object result) {
      check(key);
      store.copyPolicy().checkValue(result);
      try {
        if (!mayWait) {
          store.copyPolicy().copyKey(key); // to fail here, and not on a loader thread
        }
        loading.tickets().redeem(ticket, result, asPut, mayWait);
      } catch (CopyException ofTheKey) {
        report(ofTheKey);
        writeAroundKey(key, result, mayWait);
      }
    }
  }

  private final CuckooCache<Object, Object> cache;
  private final Store<Object, Object> store;
  private final Reader<Object, Object> reader;
  private final Loading<Object, Object> loading;
  private final Keeper<Object, Object> asPut = new Computed(Origin.PUT);

  /** Is never refused admission. */
  private final Keeper<Object, Object> asInvoked = new Computed(Origin.ATOMIC);

  private final AtomicBoolean warned = new AtomicBoolean();

  @SuppressWarnings("unchecked") // A class literal has no type arguments.
  public MethodCache(Cache<Object, Object> cache) {
    this.cache = cache.unwrap(CuckooCache.class);
    this.store = this.cache.store();
    this.reader = store.reader();
    this.loading = this.cache.loading();
  }

  /** As the standard's {@code get}. */
  public @Nullable Object get(Object key) {
    try {
      return cache.get(key);
    } catch (CopyException e) {
      report(e);
      return null;
    }
  }

  /** As {@link #get(Object)}, but it does not read through, and so never waits. */
  public @Nullable Object getIfPresent(Object key) {
    store.requireOpen();
    return copyOut(reader.get(requireNonNull(key, "a key must not be null")));
  }

  /**
   * Reads for a method that computes without the cache's help.
   *
   * @param mayWait false for a caller that must block neither here nor when it fills the miss
   * @return the value, or a {@link Miss}; one caller gets that for a value that is due
   */
  public Object getOrMiss(Object key, boolean mayWait) {
    store.requireOpen();
    Object value;
    if (loading.readsThrough() && mayWait) {
      value = get(key);
    } else if ((value = reader.getIfFresh(key)) != null) {
      value = copyOut(value);
    } else if ((value = reader.getIfDue(key)) != null) {
      var ticket = loading.tickets().tryIssueToRefresh(key);
      value = ticket == null ? copyOut(value) : new Miss(ticket, key, mayWait);
    } else {
      store.counters().countUntimedRead(false);
    }
    return value != null ? value : new Miss(loading.tickets().issue(ownKey(key)), key, mayWait);
  }

  /** For a method that runs whatever this cache holds. */
  public Miss missAnyway(Object key, boolean mayWait) {
    return new Miss(loading.tickets().issueToReplace(ownKey(key)), key, mayWait);
  }

  /** The caller may change its key before the method's result arrives. */
  private Object ownKey(Object key) {
    try {
      return store.copyPolicy().copyKey(key);
    } catch (CopyException reportedWhenFilled) {
      return key;
    }
  }

  /**
   * Returns the key's value, which one caller computes or refreshes on its own thread. As with an
   * entry processor, only a caller that computes has missed.
   */
  public Object get(Object key, Supplier<Object> method) {
    check(key);
    var call = new Call(method);
    Object value = null;
    try {
      Object stored = reader.getIfFresh(key);
      if (stored != null) {
        return store.copyPolicy().copyOut(stored);
      }
      stored = reader.getIfDue(key);
      value =
          stored == null ? load(key, call) : loading.loader().refresh(key, stored, call, asInvoked);
    } catch (CopyException e) {
      report(e);
    }
    if (value == null) { // uncopied, or the key is one that an outer call computes
      value = method.get();
      if (!reader.isOwnKey(key)) {
        writeAroundKey(key, value, true);
      }
    }
    return value;
  }

  /** As {@link #get(Object, Supplier)}, without waiting. A failure is the method's own. */
  public CompletableFuture<Object> getAsync(
      Object key, Supplier<CompletableFuture<Object>> method) {
    check(key);
    CompletableFuture<Object> shared;
    var ran = new AtomicBoolean();
    try {
      AsyncLoader.Source<Object, Object> source =
          unused -> {
            ran.set(true);
            return method.get();
          };
      shared = loading.asyncLoader().get(key, source, asInvoked);
    } catch (CopyException e) {
      report(e);
      return method.get();
    }
    if (ran.get()
        || (shared.isDone() && !shared.isCompletedExceptionally() && shared.join() != null)) {
      return shared;
    }
    return shared
        .exceptionallyCompose(this::nothingIfUncopied)
        .thenCompose(
            value -> value == null ? method.get() : CompletableFuture.completedFuture(value));
  }

  /**
   * As the standard's {@code put}, which other nodes hear of unless it fills this thread's miss.
   */
  public void put(Object key, Object value) {
    put(key, value, Origin.PUT, true);
  }

  /**
   * A put that is always a change.
   *
   * @param mayWait if false, a key that has an owner is removed instead
   */
  public void change(Object key, Object value, boolean mayWait) {
    put(key, value, Origin.OVERWRITE, mayWait);
  }

  /** As the standard's {@code remove}, but if it can, it does not wait for the key's owner. */
  public boolean removeWithoutWaiting(Object key) {
    store.requireOpen();
    boolean present = reader.contains(key);
    try (Write<Object, Object> write = claim(key, Origin.MODIFY, false)) {
      if (write != null) {
        write.remove(key);
      }
    }
    return present;
  }

  private @Nullable Object load(Object key, Call call) {
    Object value = null;
    try {
      value = loading.loader().load(key, call, asInvoked);
      return value;
    } finally {
      store.counters().countUntimedRead(value != null && !call.ran);
    }
  }

  private void put(Object key, Object value, Origin origin, boolean mayWait) {
    check(key);
    store.copyPolicy().checkValue(value);
    try (Write<Object, Object> write = claim(key, origin, mayWait)) {
      if (write != null) {
        try {
          write.put(key, value, Write.BY_POLICY);
        } catch (CopyException e) {
          report(e);
          write.writeAround(key, value, origin);
        }
      }
    } catch (CopyException ofTheKey) {
      report(ofTheKey);
      writeAroundKey(key, value, mayWait);
    }
  }

  /** Null if the key was removed instead. A writer, and a pinned cache, must get every write. */
  private @Nullable Write<Object, Object> claim(Object key, Origin origin, boolean mayWait) {
    return mayWait || store.writesThrough() || store.budget().limit().kind() == Limit.Kind.PINNED
        ? store.claim(key, origin)
        : store.claimOrRemove(key, origin);
  }

  /** No node can hold a key that has no copy, so only the writer or an equal key here can care. */
  private void writeAroundKey(Object key, Object value, boolean mayWait) {
    if (store.writesThrough() || reader.contains(key)) {
      try (Write<Object, Object> write = claim(key, Origin.MODIFY, mayWait)) {
        if (write != null) {
          write.writeAround(key, value, Origin.RESULT);
        }
      }
    }
  }

  /** A result that has no copy is its owner's alone, so those who joined run their own methods. */
  private CompletableFuture<Object> nothingIfUncopied(Throwable failure) {
    if (AsyncLoader.causeOf(failure) instanceof CopyException uncopied) {
      report(uncopied);
      return CompletableFuture.completedFuture(null);
    }
    return CompletableFuture.failedFuture(failure);
  }

  private @Nullable Object copyOut(@Nullable Object stored) {
    try {
      return store.copyPolicy().copyIfPresent(stored);
    } catch (CopyException e) {
      report(e);
      return null;
    }
  }

  private void check(Object key) {
    store.requireOpen();
    store.copyPolicy().checkKey(key);
  }

  private void report(CopyException failure) {
    store.counters().loads().countCopyFailure();
    if (warned.compareAndSet(false, true)) {
      // The cause may quote an exception of the application's.
      String cause = String.valueOf(failure.getMessage()).replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ");
      Log.warn(
          "%s did not cache a method's result. %s This is logged once; Usage.copyFailures() counts all."
              .formatted(store, cause));
    }
  }

  /** Stores a method's result, unless it has no copy. */
  private final class Computed implements Keeper<Object, Object> {
    private final Origin origin;

    Computed(Origin origin) {
      this.origin = origin;
    }

    @Override
    public Origin origin() {
      return origin;
    }

    @Override
    public void keep(Write<Object, Object> write, Object key, Object result) {
      try {
        write.putResult(key, result, Origin.RESULT);
      } catch (CopyException e) {
        report(e);
        write.writeAround(key, result, Origin.RESULT);
      }
    }
  }

  /** A method as a load's function. Only its caller's thread runs it. */
  private static final class Call implements Function<Object, Object> {
    private final Supplier<Object> method;
    private boolean ran;

    Call(Supplier<Object> method) {
      this.method = method;
    }

    @Override
    public Object apply(Object key) {
      ran = true;
      return method.get();
    }
  }
}
