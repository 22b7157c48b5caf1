package io.cuckooclock.internal.store;

import io.cuckooclock.internal.table.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cache's interceptors as one. It has a field for each of the usual three, as calls through a
 * list would reach too many classes from one place to be inlined.
 */
final class InterceptorChain implements Interceptor {
  private static final Interceptor NONE =
      new Interceptor() {
        @Override
        public boolean ignores(Object value) {
          return true;
        }
      };

  private Interceptor first = NONE;
  private Interceptor second = NONE;
  private Interceptor third = NONE;

  /** Puts an interceptor before the others. */
  synchronized void add(Interceptor interceptor) {
    if (third == NONE) {
      third = interceptor;
    } else if (second == NONE) {
      second = interceptor;
    } else if (first == NONE) {
      first = interceptor;
    } else {
      throw new IllegalStateException("a cache has room for three interceptors");
    }
  }

  @Override
  public <V> V rewrite(V value) {
    return third.rewrite(second.rewrite(first.rewrite(value)));
  }

  @Override
  public Decision decide(
      Origin origin, Entry<?, ?> entry, @Nullable Object oldValue, Object value) {
    Decision decision = first.decide(origin, entry, oldValue, value);
    decision = prevailing(decision, second.decide(origin, entry, oldValue, value));
    return prevailing(decision, third.decide(origin, entry, oldValue, value));
  }

  @Override
  public boolean ignores(Object value) {
    return first.ignores(value) && second.ignores(value) && third.ignores(value);
  }

  @Override
  public void removed(Origin origin, Object key) {
    first.removed(origin, key);
    second.removed(origin, key);
    third.removed(origin, key);
  }

  @Override
  public void operatorEvicts(@Nullable Object id) {
    first.operatorEvicts(id);
    second.operatorEvicts(id);
    third.operatorEvicts(id);
  }

  @Override
  public boolean isLock(Object value) {
    return first.isLock(value) || second.isLock(value) || third.isLock(value);
  }

  @Override
  public void missed(Object key) {
    first.missed(key);
    second.missed(key);
    third.missed(key);
  }

  @Override
  public long stamp() {
    return Math.max(first.stamp(), Math.max(second.stamp(), third.stamp()));
  }

  @Override
  public boolean outdates(Object key, long stamp, long ageNanos) {
    return first.outdates(key, stamp, ageNanos)
        || second.outdates(key, stamp, ageNanos)
        || third.outdates(key, stamp, ageNanos);
  }

  @Override
  public int overhead(Object key) {
    return first.overhead(key) + second.overhead(key) + third.overhead(key);
  }

  @Override
  public void linked(Object key, boolean joined) {
    first.linked(key, joined);
    second.linked(key, joined);
    third.linked(key, joined);
  }

  @Override
  public void beforeClear() {
    first.beforeClear();
    second.beforeClear();
    third.beforeClear();
  }

  @Override
  public void afterClear() {
    first.afterClear();
    second.afterClear();
    third.afterClear();
  }

  @Override
  public void cleanUp() {
    List<Interceptor> all;
    synchronized (this) { // another thread may resize the budget while the cache is being built
      all = List.of(first, second, third);
    }
    all.forEach(Interceptor::cleanUp);
  }

  private static Decision prevailing(Decision one, Decision other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}
