package io.cuckooclock.compatibility.programs;

import io.cuckooclock.Admission;
import io.cuckooclock.Copier;
import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.Usage;
import io.cuckooclock.Weigher;
import io.cuckooclock.support.ChildJvm;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.Factory;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.Duration;
import javax.cache.expiry.ExpiryPolicy;

/** Answers a manager's URI with the settings in force, of the manager and of each of its caches. */
public final class SettingsInForce {
  public static final String REFUSED = "refused";

  private static final Pattern OTHER_POLICY =
      Pattern.compile("\\b(lru|lfu|random|soonest-expiry)\\b");

  private SettingsInForce() {}

  /** A class for the settings to name. */
  public static final class Custom implements Weigher<Object, Object>, Copier<Object> {
    @Override
    public long weigh(Object key, Object value) {
      return 1;
    }

    @Override
    public Object copy(Object value) {
      return value;
    }
  }

  public static void main(String[] args) throws Exception {
    ChildJvm.serve(SettingsInForce::ofManager);
  }

  private static String ofManager(String uri) {
    Properties argument = new Properties();
    argument.setProperty("cuckooclock.cache.by-argument.max-entries", "21");
    argument.setProperty("cuckooclock.cache.by-system.max-entries", "22");
    Loopback.address = "";
    try (CacheManager manager =
        Caching.getCachingProvider().getCacheManager(URI.create(uri), null, argument)) {
      List<String> parts = new ArrayList<>();
      parts.add("budget " + manager.unwrap(CuckooClockManager.class).usage().budget());
      parts.add("link " + Loopback.address);
      TreeSet<String> declared = new TreeSet<>();
      manager.getCacheNames().forEach(declared::add);
      declared.forEach(name -> parts.add(ofCache(manager.getCache(name))));
      parts.add("from code " + ofCache(manager.createCache("c", new MutableConfiguration<>())));
      parts.add("on demand " + (manager.getCache("unheard-of") != null));
      parts.add("eviction " + sharedEviction(manager));
      return String.join("; ", parts).replaceAll("\\R", "(line break)");
    } catch (CacheException e) {
      e.printStackTrace();
      return REFUSED;
    }
  }

  private static String ofCache(Cache<Object, Object> cache) {
    @SuppressWarnings("unchecked") // a class literal cannot carry type arguments
    CuckooClockConfiguration<Object, Object> settings =
        cache.getConfiguration(CuckooClockConfiguration.class);
    Usage usage = cache.unwrap(CuckooClockCache.class).usage();
    ExpiryPolicy expiry = settings.getExpiryPolicyFactory().create();
    return List.of(
            cache.getName(),
            "budget " + settings.getBudget() + " " + usage.budget(),
            "max-entries " + settings.getMaxEntries() + " " + usage.maxEntries(),
            "pinned " + settings.isPinned(),
            "eviction " + settings.getEviction(),
            "admission " + settings.getAdmission(),
            "creation " + text(expiry.getExpiryForCreation()),
            "update " + text(expiry.getExpiryForUpdate()),
            "access " + text(expiry.getExpiryForAccess()),
            "store-by-value " + settings.isStoreByValue(),
            "statistics " + settings.isStatisticsEnabled(),
            "management " + settings.isManagementEnabled(),
            "types " + settings.getKeyType() + " " + settings.getValueType(),
            "weigher " + product(settings.getWeigherFactory()),
            "copier " + product(settings.getCopierFactory()),
            "invalidation " + settings.getInvalidation())
        .toString();
  }

  /** No getter gives it, but adaptive admission needs clock, and its refusal names the policy. */
  private static String sharedEviction(CacheManager manager) {
    try {
      manager.createCache(
          "adaptive", new CuckooClockConfiguration<>().setAdmission(Admission.ADAPTIVE));
      return "clock";
    } catch (IllegalArgumentException e) {
      Matcher policy = OTHER_POLICY.matcher(e.getMessage());
      return policy.find() ? policy.group() : e.getMessage();
    }
  }

  private static String text(Duration duration) {
    if (duration == null) {
      return "unchanged";
    }
    return duration.isEternal() ? "never" : duration.getAdjustedTime(0) + " ms";
  }

  private static String product(Optional<? extends Factory<?>> factory) {
    return factory.map(present -> present.create().getClass().getName()).orElse("built in");
  }
}
