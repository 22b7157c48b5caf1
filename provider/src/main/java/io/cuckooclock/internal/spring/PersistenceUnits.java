package io.cuckooclock.internal.spring;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.internal.hibernate.HibernateWrites;
import io.cuckooclock.internal.hibernate.TimestampsRegion;
import io.cuckooclock.internal.hibernate.UnitKey;
import io.cuckooclock.internal.jcache.CuckooCache;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * Lets several of Hibernate's persistence units use one manager, beside Spring's caches.
 *
 * <p><b>The idea.</b> Hibernate's keys name no database, and it closes whatever manager it was
 * given. So each unit gets a view. Closing that drops only the unit's entries. Units that share a
 * region keep their entries apart by a {@link UnitKey}, and a change through one removes the
 * others' copies, as if they were other nodes. That is right whether their databases are one or
 * two, which no URL can tell.
 *
 * <p>The timestamps region is shared as it is: a change of a table outdates the queries of all
 * units that have a table of that name.
 */
public final class PersistenceUnits {
  private final CuckooClockManager manager;
  private final Consumer<String> beforeOpening;

  /** By a region's name, the numbers of the units that have it open. */
  private final Map<String, List<Integer>> users = new ConcurrentHashMap<>();

  /** The consumer hears of each name that a unit asks for, before the manager is asked. */
  public PersistenceUnits(CuckooClockManager manager, Consumer<String> beforeOpening) {
    this.manager = manager;
    this.beforeOpening = beforeOpening;
  }

  /** Returns the manager as a new unit sees it. */
  public CuckooClockManager newView() {
    return proxy(CuckooClockManager.class, new Unit());
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private static @Nullable Object forward(Object target, Method method, Object[] arguments)
      throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private final class Unit implements InvocationHandler {
    private final Map<String, Region> regions = new ConcurrentHashMap<>();

    @Override
    public @Nullable Object invoke(Object view, Method method, Object[] arguments)
        throws Throwable {
      return switch (method.getName()) {
        case "getCache" -> {
          beforeOpening.accept((String) arguments[0]);
          yield viewOf(forward(manager, method, arguments));
        }
        case "createCache" -> viewOf(create(method, arguments));
        case "close" -> {
          regions.values().forEach(Region::leave);
          yield null;
        }
        case "equals" -> view == arguments[0] || manager == arguments[0];
        default -> forward(manager, method, arguments);
      };
    }

    /** Units that start in the background may all have found the region missing. */
    private @Nullable Object create(Method method, Object[] arguments) throws Throwable {
      try {
        return forward(manager, method, arguments);
      } catch (CacheException e) {
        if (!CacheNames.exists(manager, (String) arguments[0])) {
          throw e;
        }
        return manager.getCache((String) arguments[0]);
      }
    }

    @SuppressWarnings("unchecked") // Hibernate's regions are untyped.
    private @Nullable Object viewOf(@Nullable Object found) {
      if (!(found instanceof Cache<?, ?> cache)) {
        return null;
      }
      Region region =
          regions.computeIfAbsent(
              cache.getName(), name -> new Region(cache.unwrap(CuckooCache.class), regions));
      return proxy(CuckooClockCache.class, region);
    }
  }

  /** One unit's use of one region. Only the operations that Hibernate calls know of its keys. */
  private final class Region implements InvocationHandler {
    private final CuckooCache<Object, Object> cache;
    private final Map<String, Region> ofUnit;
    private final boolean timestamps;
    private final List<Integer> units;
    private final Integer unit;

    Region(CuckooCache<Object, Object> cache, Map<String, Region> ofUnit) {
      this.cache = cache;
      this.ofUnit = ofUnit;
      this.timestamps = TimestampsRegion.isNamed(cache.getName());
      this.units = users.computeIfAbsent(cache.getName(), name -> new CopyOnWriteArrayList<>());
      synchronized (units) {
        int free = 0;
        while (units.contains(free)) {
          free++;
        }
        this.unit = free;
        units.add(unit);
      }
    }

    @Override
    public @Nullable Object invoke(Object view, Method method, Object[] arguments)
        throws Throwable {
      String operation = method.getName();
      if (operation.equals("close")) {
        leave();
        return null;
      } else if (operation.equals("equals")) {
        return view == arguments[0] || cache == arguments[0];
      } else if (timestamps || method.getParameterCount() != (operation.equals("put") ? 2 : 1)) {
        return forward(cache, method, arguments);
      }
      return switch (operation) {
        case "get" -> cache.get(UnitKey.of(unit, arguments[0]));
        case "containsKey" -> cache.containsKey(UnitKey.of(unit, arguments[0]));
        case "put" -> {
          put(arguments[0], arguments[1]);
          yield null;
        }
        case "remove" -> remove(arguments[0]);
        default -> forward(cache, method, arguments);
      };
    }

    private void put(Object key, Object value) {
      cache.put(UnitKey.of(unit, key), value);
      if (units.size() > 1
          && !HibernateWrites.isQueryResult(value)
          && !HibernateWrites.isLoading()) {
        removeOthersCopies(key);
      }
    }

    private boolean remove(Object key) {
      boolean removed = cache.remove(UnitKey.of(unit, key));
      removeOthersCopies(key);
      return removed;
    }

    private void removeOthersCopies(Object key) {
      for (Integer other : units) {
        if (!other.equals(unit)) {
          cache.remove(UnitKey.of(other, key));
        }
      }
    }

    /** Other nodes are not told, as nothing has changed. The next unit may get this number. */
    void leave() {
      if (ofUnit.remove(cache.getName(), this)) {
        if (!timestamps && !cache.isClosed()) {
          cache.store().dropAll((key, value) -> UnitKey.unitOf(key) != unit);
        }
        units.remove(unit);
      }
    }
  }
}
