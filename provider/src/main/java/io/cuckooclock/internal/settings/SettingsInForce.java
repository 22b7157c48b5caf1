package io.cuckooclock.internal.settings;

import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.internal.budget.Limit;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.Factory;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;

/**
 * The settings of a running cache or manager, by the words of their keys. Values are read from what
 * runs and not from what was written, so that the code's show too. No code of the user's is called.
 */
public final class SettingsInForce {
  private static final String NEVER = "never";
  private static final String BUILT_IN = "built in";
  private static final Set<Class<?>> AFTER_WRITE =
      Set.of(EternalExpiryPolicy.class, CreatedExpiryPolicy.class, ModifiedExpiryPolicy.class);
  private static final Set<Class<?>> AFTER_ACCESS =
      Set.of(AccessedExpiryPolicy.class, TouchedExpiryPolicy.class);

  private final Map<String, InForce> shown = new LinkedHashMap<>();
  private final Origins origins;

  private SettingsInForce(Origins origins) {
    this.origins = origins;
  }

  /**
   * Returns a cache's settings, by the last word of their keys.
   *
   * @param live the configuration as it is now
   * @param expiry the cache's own instance
   */
  public static Map<String, InForce> ofCache(
      CacheSettings<?, ?> cache, CompleteConfiguration<?, ?> live, ExpiryPolicy expiry) {
    var settings = new SettingsInForce(cache.origins());
    CuckooClockConfiguration<?, ?> given = cache.configuration();
    settings.addLimit(cache, given);
    settings.addExpiry(expiry);
    settings.add(
        Key.REFRESH_AFTER_WRITE, given.getRefreshAfterWrite().map(Amounts::describe), NEVER);
    settings.add(Key.EXPIRY_JITTER, percentage(given.getExpiryJitter().orElse(0)), "0%");
    settings.add(Key.MISS_COST, given.getMissCost().map(Amounts::describe), "measured");
    settings.add(Key.STORE_BY_VALUE, String.valueOf(given.isStoreByValue()), "true");
    settings.addSwitch(Key.STATISTICS, given.isStatisticsEnabled(), live.isStatisticsEnabled());
    settings.addSwitch(Key.MANAGEMENT, given.isManagementEnabled(), live.isManagementEnabled());
    settings.add(Key.KEY_TYPE, given.getKeyType().getTypeName(), Object.class.getName());
    settings.add(Key.VALUE_TYPE, given.getValueType().getTypeName(), Object.class.getName());
    settings.add(Key.WEIGHER, given.getWeigherFactory().map(SettingsInForce::made), BUILT_IN);
    settings.add(Key.COPIER, given.getCopierFactory().map(SettingsInForce::made), BUILT_IN);
    settings.add(Key.INVALIDATION, Words.wordFor(cache.invalidation()), "changes");
    return settings.shown;
  }

  /** Of the keys that change little, only those that are written are shown. */
  static Map<String, InForce> ofManager(ManagerSettings manager, SettingsTable table, long budget) {
    var origins = new Origins();
    var settings = new SettingsInForce(origins);
    for (Key key : Key.values()) {
      origins.set(key, table.ofManager(key));
    }
    SharedBudgetSettings shared = manager.budget();
    settings.addAsDefault(Key.SHARED_BUDGET, Limit.describeBytes(shared.bytes()));
    if (budget != shared.bytes()) {
      settings.addChanged(Key.SHARED_BUDGET, Limit.describeBytes(budget));
    }
    settings.addAsDefault(Key.SHARED_EVICTION, Words.wordFor(shared.eviction()));
    settings.addAsDefault(Key.OPTIMIZE, shared.optimizesTime() ? "time" : "hits");
    for (Key key :
        new Key[] {Key.CREATE_ON_DEMAND, Key.EXPIRY_CHECK, Key.SHARED_TYPES, Key.IMMUTABLE_TYPES}) {
      Setting setting = table.ofManager(key);
      if (setting != null) {
        settings.addAsDefault(key, Text.unquote(setting.written().value()));
      }
    }
    manager.invalidation().ifPresent(settings::addLink);
    return settings.shown;
  }

  /** Only the URI's scheme is shown: where a password may stand is up to the transport. */
  private void addLink(InvalidationSettings link) {
    addAsDefault(Key.INVALIDATION_URI, link.uri().substring(0, link.uri().indexOf(':')) + "://***");
    addAsDefault(Key.INVALIDATION_CHANNEL, link.channel());
    addAsDefault(Key.MAX_STALENESS, Amounts.describe(link.maxStaleness()));
    addAsDefault(Key.MAX_STALENESS_IN_FAILURE, Amounts.describe(link.maxStalenessInFailure()));
    addAsDefault(Key.FORGET_AFTER, Amounts.describe(link.forgetAfter()));
  }

  private void addLimit(CacheSettings<?, ?> cache, CuckooClockConfiguration<?, ?> given) {
    Limit limit = cache.limit();
    boolean clock = cache.eviction() == Eviction.CLOCK;
    String eviction = Words.wordFor(cache.eviction());
    switch (limit.kind()) {
      case SHARED -> {
        addAsDefault(Key.BUDGET, "shared");
        String automatic = clock ? "automatic" : Limit.describeBytes(0);
        var reserve = given.getReserve();
        add(
            Key.RESERVE,
            reserve.isPresent() ? Limit.describeBytes(reserve.getAsLong()) : automatic,
            automatic);
      }
      case BYTES -> add(Key.BUDGET, Limit.describeBytes(limit.amount()), "shared");
      case ENTRIES -> add(Key.MAX_ENTRIES, Long.toString(limit.amount()), "");
      case PINNED -> add(Key.PINNED, "true", "false");
    }
    if (limit.kind() == Limit.Kind.BYTES || limit.kind() == Limit.Kind.ENTRIES) {
      add(Key.EVICTION, eviction, "clock");
    }
    if (limit.kind() != Limit.Kind.PINNED) {
      add(Key.ADMISSION, Words.wordFor(cache.admission()), clock ? "adaptive" : "always");
    }
  }

  private void addExpiry(ExpiryPolicy policy) {
    String afterWrite = NEVER;
    String afterAccess = NEVER;
    if (AFTER_WRITE.contains(policy.getClass())) {
      afterWrite = lifetime(policy.getExpiryForCreation());
    } else if (AFTER_ACCESS.contains(policy.getClass())) {
      afterAccess = lifetime(policy.getExpiryForAccess());
    } else if (policy instanceof WriteAndAccessExpiry) {
      afterWrite = lifetime(policy.getExpiryForCreation());
      afterAccess = lifetime(policy.getExpiryForAccess());
    } else {
      afterWrite = "decided by " + policy.getClass().getName();
      afterAccess = afterWrite;
    }
    String unrenewed = ", not renewed by updates";
    if (policy instanceof CreatedExpiryPolicy && !afterWrite.equals(NEVER)) {
      afterWrite += unrenewed;
    } else if (policy instanceof AccessedExpiryPolicy && !afterAccess.equals(NEVER)) {
      afterAccess += unrenewed;
    }
    add(Key.EXPIRE_AFTER_WRITE, afterWrite, NEVER);
    add(Key.EXPIRE_AFTER_ACCESS, afterAccess, NEVER);
  }

  private void addSwitch(Key key, boolean atFirst, boolean now) {
    if (now == atFirst) {
      add(key, String.valueOf(now), "false");
    } else {
      addChanged(key, String.valueOf(now));
    }
  }

  private void addChanged(Key key, String value) {
    shown.put(key.word, InForce.unwritten(value, InForce.CHANGED));
  }

  /** For a key that the code cannot set. */
  private void addAsDefault(Key key, String value) {
    add(key, value, value);
  }

  private void add(Key key, Optional<String> value, String byDefault) {
    add(key, value.orElse(byDefault), byDefault);
  }

  private void add(Key key, String value, String byDefault) {
    shown.put(key.word, origins.explain(key, value, byDefault));
  }

  private static String lifetime(javax.cache.expiry.Duration lifetime) {
    return lifetime == null || lifetime.isEternal()
        ? NEVER
        : Amounts.describe(
            Duration.ofMillis(lifetime.getTimeUnit().toMillis(lifetime.getDurationAmount())));
  }

  private static String percentage(double share) {
    return BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
  }

  private static String made(Factory<?> factory) {
    return factory instanceof ClassNames.Instances<?> named ? named.type().getName() : "custom";
  }
}
