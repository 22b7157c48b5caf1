package io.cuckooclock.internal.stats;

import java.lang.management.ManagementFactory;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.cache.CacheException;
import javax.cache.management.CacheMXBean;
import javax.cache.management.CacheStatisticsMXBean;
import javax.management.DynamicMBean;
import javax.management.InstanceAlreadyExistsException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/**
 * Registers caches' MXBeans on the platform server.
 *
 * <p>The standard names a bean by URI and cache name, but managers also differ by class loader.
 * Caches that agree in both therefore share one bean, which lives as long as any of them. A name
 * that collides only once its special characters are replaced gets a suffix.
 */
public final class Beans {
  private static final String SPECIAL_CHARACTERS = "[:=,\n*?\"]";
  private static final Map<Identity, Registered> REGISTERED = new HashMap<>();
  private static final List<Figure<UsageSnapshot>> USAGE =
      Stream.concat(Figure.USAGE.stream(), Figure.LINK.stream()).toList();

  /** The usage has a domain of its own, as the standard's is reserved for its two beans. */
  public enum Kind {
    CONFIGURATION("javax.cache:type=CacheConfiguration"),
    STATISTICS("javax.cache:type=CacheStatistics"),
    USAGE("io.cuckooclock:type=Usage");

    private final String prefix;

    Kind(String prefix) {
      this.prefix = prefix;
    }
  }

  /** Written out, as on JDK 17 linking a record's own methods pins its class loader. */
  private record Identity(Kind kind, URI manager, String cacheName) {
    @Override
    public boolean equals(@Nullable Object object) {
      return object instanceof Identity other
          && kind == other.kind
          && manager.equals(other.manager)
          && cacheName.equals(other.cacheName);
    }

    @Override
    public int hashCode() {
      return Objects.hash(kind, manager, cacheName);
    }
  }

  private record Registered(ObjectName name, List<Managed> caches) {}

  private Beans() {}

  /** Adds the cache to its bean of this kind, or takes it out. Either may be repeated. */
  public static synchronized void show(
      Kind kind, URI manager, String cacheName, Managed cache, boolean shown) {
    var identity = new Identity(kind, manager, cacheName);
    Registered registered = REGISTERED.get(identity);
    if (registered == null) {
      if (shown) {
        REGISTERED.put(identity, register(identity, cache));
      }
    } else if (shown) {
      if (!registered.caches.contains(cache)) {
        registered.caches.add(cache);
      }
    } else if (registered.caches.remove(cache) && registered.caches.isEmpty()) {
      REGISTERED.remove(identity);
      unregister(registered.name);
    }
  }

  /** The name has no key {@code CacheManager}, by which monitors search for caches' beans. */
  public static ObjectName registerManager(URI manager, DynamicMBean bean) {
    return register("io.cuckooclock:type=Manager,name=" + plain(manager.toString()), bean);
  }

  public static void unregister(ObjectName name) {
    try {
      ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
    } catch (InstanceNotFoundException expected) {
      // Someone else has unregistered it, which is all that was wanted.
    } catch (JMException e) {
      throw new CacheException("could not unregister the MBean " + name, e);
    }
  }

  static Managed oldest(List<Managed> caches) {
    return caches.stream().findFirst().orElseThrow(Beans::closed);
  }

  private static IllegalStateException closed() {
    return new IllegalStateException("the cache is closed");
  }

  private static Registered register(Identity identity, Managed cache) {
    List<Managed> caches = new CopyOnWriteArrayList<>(List.of(cache));
    DynamicMBean bean =
        switch (identity.kind) {
          case CONFIGURATION ->
              new StandardMBean(new ConfigurationBean(caches), CacheMXBean.class, true);
          case STATISTICS ->
              new StandardMBean(new StatisticsBean(caches), CacheStatisticsMXBean.class, true);
          case USAGE ->
              new OpenBean<>(
                  "What a cache holds and has done", () -> usageOf(caches), USAGE, List.of());
        };
    return new Registered(register(baseName(identity), bean), caches);
  }

  private static ObjectName register(String baseName, DynamicMBean bean) {
    for (int attempt = 1; ; attempt++) {
      try {
        var name = new ObjectName(baseName + (attempt == 1 ? "" : "~" + attempt));
        ManagementFactory.getPlatformMBeanServer().registerMBean(bean, name);
        return name;
      } catch (InstanceAlreadyExistsException expected) {
        // Taken by a name with other special characters, or by another copy of this jar.
      } catch (JMException e) {
        throw new CacheException("could not register the MBean " + baseName, e);
      }
    }
  }

  private static UsageSnapshot usageOf(List<Managed> caches) {
    return caches.stream()
        .map(Managed::usage)
        .reduce(UsageSnapshot::plus)
        .orElseThrow(Beans::closed);
  }

  private static String baseName(Identity identity) {
    return identity.kind.prefix
        + ",CacheManager="
        + plain(identity.manager.toString())
        + ",Cache="
        + plain(identity.cacheName);
  }

  private static String plain(String text) {
    return text.replaceAll(SPECIAL_CHARACTERS, ".");
  }
}
