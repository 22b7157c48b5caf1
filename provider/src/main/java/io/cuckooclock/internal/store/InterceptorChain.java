package io.cuckooclock.internal.store;

import io.cuckooclock.internal.table.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cache's interceptors as one. Two fields, unlike a list, cost a write no loop. */
final class InterceptorChain implements Interceptor {
  private static final Interceptor NONE = new Interceptor() {};

  private Interceptor first = NONE;
  private Interceptor rest = NONE;

  /** Puts an interceptor before the others. */
  synchronized void add(Interceptor interceptor) {
    if (first != NONE) {
      var others = new InterceptorChain();
      others.first = first;
      others.rest = rest;
      rest = others;
    }
    first = interceptor;
  }

  @Override
  public <V> V rewrite(V value) {
    return rest.rewrite(first.rewrite(value));
  }

  @Override
  public Decision decide(
      Origin origin, Entry<?, ?> entry, @Nullable Object oldValue, Object value) {
    Decision one = first.decide(origin, entry, oldValue, value);
    Decision other = rest.decide(origin, entry, oldValue, value);
    return one.compareTo(other) >= 0 ? one : other;
  }

  @Override
  public void removed(Origin origin, Object key) {
    first.removed(origin, key);
    rest.removed(origin, key);
  }

  @Override
  public void idEvicted(Object id) {
    first.idEvicted(id);
    rest.idEvicted(id);
  }

  @Override
  public boolean isLock(Object value) {
    return first.isLock(value) || rest.isLock(value);
  }

  @Override
  public void missed(Object key) {
    first.missed(key);
    rest.missed(key);
  }

  @Override
  public long stamp() {
    return Math.max(first.stamp(), rest.stamp());
  }

  @Override
  public boolean outdates(Object key, long stamp, long ageNanos) {
    return first.outdates(key, stamp, ageNanos) || rest.outdates(key, stamp, ageNanos);
  }

  @Override
  public int overhead(Object key) {
    return first.overhead(key) + rest.overhead(key);
  }

  @Override
  public void linked(Object key, boolean joined) {
    first.linked(key, joined);
    rest.linked(key, joined);
  }

  @Override
  public void beforeClear() {
    first.beforeClear();
    rest.beforeClear();
  }

  @Override
  public void afterClear() {
    first.afterClear();
    rest.afterClear();
  }

  @Override
  public void cleanUp() {
    List<Interceptor> both;
    synchronized (this) { // another thread may resize the budget while the cache is being built
      both = List.of(first, rest);
    }
    both.forEach(Interceptor::cleanUp);
  }
}
