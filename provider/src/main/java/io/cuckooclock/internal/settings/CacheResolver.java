package io.cuckooclock.internal.settings;

import io.cuckooclock.Admission;
import io.cuckooclock.Copier;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.InvalidationMode;
import io.cuckooclock.Weigher;
import io.cuckooclock.internal.budget.Limit;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.Configuration;
import javax.cache.configuration.Factory;
import javax.cache.configuration.FactoryBuilder;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;
import org.jspecify.annotations.Nullable;

/**
 * Lays the written settings over a copy of one cache's configuration from code, and checks the
 * result. Each instance is used once.
 *
 * <p>A combination that cannot work is a {@code CacheException} that points at the setting if one
 * takes part in it, and else an {@link IllegalArgumentException}, as the standard prescribes.
 */
final class CacheResolver<K, V> {
  private final SettingsTable table;
  private final Eviction sharedEviction;
  private final String name;
  private final CacheDefaults.@Nullable Layered<K, V> defaults;
  private final CuckooClockConfiguration<K, V> merged;
  private final Origins origins = new Origins();

  CacheResolver(
      SettingsTable table, Eviction sharedEviction, String name, Configuration<K, V> given) {
    this.defaults = given instanceof CacheDefaults.Layered<K, V> layered ? layered : null;
    Configuration<K, V> code = defaults == null ? given : defaults.code;
    this.table = table;
    this.sharedEviction = sharedEviction;
    this.name = name;
    this.merged =
        code instanceof CompleteConfiguration<K, V> complete
            ? new CuckooClockConfiguration<>(complete)
            : new CuckooClockConfiguration<K, V>()
                .setTypes(code.getKeyType(), code.getValueType())
                .setStoreByValue(code.isStoreByValue());
  }

  CacheSettings<K, V> resolve() {
    applyExpiry();
    applyRefresh();
    applyJitter();
    Setting limitSetting = applyLimit();
    Limit limit = checkedLimit(limitSetting);
    applyReserve(limit, limitSetting);
    Setting evictionSetting = applyEviction(limit, limitSetting);
    Eviction eviction =
        merged
            .getEviction()
            .orElse(limit.kind() == Limit.Kind.SHARED ? sharedEviction : Eviction.CLOCK);
    Admission admission =
        limit.kind() == Limit.Kind.PINNED
            ? admissionWhenPinned(limitSetting)
            : admissionUnder(eviction, evictionSetting);
    return finish(limit, eviction, admission);
  }

  CacheSettings<K, V> resolvePinned() {
    origins.setTimestamps();
    merged
        .setPinned(true)
        .setEviction(null)
        .setAdmission(Admission.ALWAYS)
        .setRefreshAfterWrite(null)
        .setExpiryPolicyFactory(EternalExpiryPolicy.factoryOf());
    if (merged.getReserve().isPresent()) {
      merged.setReserve(0);
    }
    return finish(Limit.PINNED, Eviction.CLOCK, Admission.ALWAYS);
  }

  private CacheSettings<K, V> finish(Limit limit, Eviction eviction, Admission admission) {
    if (merged.isReadThrough() && merged.getCacheLoaderFactory() == null) {
      throw invalid(
          null, "read-through needs a loader; call setCacheLoaderFactory, or turn it off");
    }
    if (merged.isWriteThrough() && merged.getCacheWriterFactory() == null) {
      throw invalid(
          null, "write-through needs a writer; call setCacheWriterFactory, or turn it off");
    }
    applyEhcacheTypes();
    merged
        .setStoreByValue(flag(Key.STORE_BY_VALUE, merged.isStoreByValue()))
        .setStatisticsEnabled(flag(Key.STATISTICS, merged.isStatisticsEnabled()))
        .setManagementEnabled(flag(Key.MANAGEMENT, merged.isManagementEnabled()))
        .setTypes(
            type(Key.KEY_TYPE, merged.getKeyType()), type(Key.VALUE_TYPE, merged.getValueType()));
    Setting missCost = overriding(Key.MISS_COST, merged.getMissCost().isPresent());
    if (missCost != null) {
      merged.setMissCost(missCost.value(Duration.class));
    }
    Setting weigher = overriding(Key.WEIGHER, merged.getWeigherFactory().isPresent());
    if (weigher != null) {
      merged.setWeigherFactory(new ClassNames.Instances<Weigher<K, V>>(classIn(weigher)));
    }
    Setting copier = overriding(Key.COPIER, merged.getCopierFactory().isPresent());
    if (copier != null) {
      merged.setCopierFactory(new ClassNames.Instances<Copier<V>>(classIn(copier)));
    }
    Setting invalidation = overriding(Key.INVALIDATION, merged.getInvalidation().isPresent());
    if (invalidation != null) {
      merged.setInvalidation(invalidation.value(InvalidationMode.class));
    }
    InvalidationMode mode = merged.getInvalidation().orElse(InvalidationMode.CHANGES);
    return new CacheSettings<>(name, limit, eviction, admission, mode, merged, origins);
  }

  /** Returns the setting that applies: a pattern never replaces what the code chose. */
  private @Nullable Setting overriding(Key group, boolean givenInCode) {
    if (table.isEmpty() && defaults == null) {
      return null;
    }
    Setting setting = givenInCode ? table.ofExactName(name, group) : table.ofCache(name, group);
    if (defaults != null) {
      setting = defaults.under(setting, group, givenInCode);
    }
    if (setting != null) {
      origins.set(group, setting);
    }
    return setting;
  }

  /** What an Ehcache file makes of the types that the code has chosen. */
  private void applyEhcacheTypes() {
    EhcacheSettings ehcache = table.ehcache();
    if (ehcache != null) {
      ehcache.requireType(name, Key.KEY_TYPE, merged.getKeyType());
      ehcache.requireType(name, Key.VALUE_TYPE, merged.getValueType());
      Setting copier = ehcache.copierOf(name, merged.getValueType());
      if (copier != null) {
        merged.setStoreByValue(copier.value(Boolean.class));
        origins.set(Key.STORE_BY_VALUE, copier);
      }
    }
  }

  private boolean flag(Key key, boolean inCode) {
    Setting setting = overriding(key, false);
    return setting == null ? inCode : setting.value(Boolean.class);
  }

  private <T> Class<T> type(Key key, Class<T> inCode) {
    Setting setting = overriding(key, false);
    if (setting == null) {
      return inCode;
    }
    Class<T> written = classIn(setting);
    if (inCode != Object.class && inCode != written) {
      throw invalid(
          setting,
          "the type "
              + written.getName()
              + " contradicts "
              + inCode.getName()
              + " in the code; drop one of them");
    }
    return written;
  }

  @SuppressWarnings("unchecked") // A class name carries no type arguments: the user vouches.
  private static <T> Class<T> classIn(Setting setting) {
    return (Class<T>) setting.value();
  }

  private void applyExpiry() {
    Setting setting = overriding(Key.EXPIRE_AFTER_WRITE, hasExpiry());
    EhcacheSettings ehcache = table.ehcache();
    if (setting == null && ehcache != null) { // unlike a pattern, a template replaces the code's
      setting = ehcache.of(name, Key.EXPIRE_AFTER_WRITE);
    }
    if (setting != null) {
      merged.setExpiryPolicyFactory(expiryPolicy(setting));
      origins.set(Key.EXPIRE_AFTER_WRITE, setting);
      origins.set(Key.EXPIRE_AFTER_ACCESS, table.afterAccessIn(setting));
    }
  }

  private boolean hasExpiry() {
    return !EternalExpiryPolicy.factoryOf().equals(merged.getExpiryPolicyFactory());
  }

  /** A pattern's refresh passes over the caches that cannot have it. */
  private void applyRefresh() {
    Setting setting =
        overriding(Key.REFRESH_AFTER_WRITE, merged.getRefreshAfterWrite().isPresent());
    if (setting != null) {
      merged.setRefreshAfterWrite(setting.isOff() ? null : setting.value(Duration.class));
    }
    Duration age = merged.getRefreshAfterWrite().orElse(null);
    String objection =
        age == null ? null : RefreshRule.objection(age, merged.getExpiryPolicyFactory());
    if (objection == null) {
      return;
    }
    if (setting == null || !setting.isPattern()) {
      throw invalid(setting, objection);
    }
    merged.setRefreshAfterWrite(null);
    origins.set(Key.REFRESH_AFTER_WRITE, null);
  }

  /** A pattern's jitter passes over eternal caches. */
  private void applyJitter() {
    boolean givenInCode = merged.getExpiryJitter().isPresent();
    Setting setting = overriding(Key.EXPIRY_JITTER, givenInCode || !hasExpiry());
    if (setting != null) {
      merged.setExpiryJitter(setting.value(Double.class));
    }
  }

  private static Factory<ExpiryPolicy> expiryPolicy(Setting setting) {
    if (setting.value() instanceof WriteAndAccessExpiry both) {
      return new FactoryBuilder.SingletonFactory<>(both);
    }
    if (setting.isOff()) {
      return EternalExpiryPolicy.factoryOf();
    }
    var lifetime =
        new javax.cache.expiry.Duration(
            TimeUnit.MILLISECONDS, setting.value(Duration.class).toMillis());
    return setting.key() == Key.EXPIRE_AFTER_WRITE
        ? ModifiedExpiryPolicy.factoryOf(lifetime)
        : TouchedExpiryPolicy.factoryOf(lifetime);
  }

  private @Nullable Setting applyLimit() {
    Setting setting = overriding(Key.BUDGET, limit().kind() != Limit.Kind.SHARED);
    if (setting == null) {
      return null;
    }
    switch (setting.key()) {
      case BUDGET -> merged.setBudget(setting.value(Long.class));
      case MAX_ENTRIES -> merged.setMaxEntries(setting.value(Long.class));
      // Pinning first drops any other limit, so that "false" leads to the shared budget.
      default -> merged.setPinned(true).setPinned(setting.value(Boolean.class));
    }
    return setting;
  }

  private Limit limit() {
    if (merged.getBudget().isPresent()) {
      return Limit.bytes(merged.getBudget().getAsLong());
    }
    if (merged.getMaxEntries().isPresent()) {
      return Limit.entries(merged.getMaxEntries().getAsLong());
    }
    return merged.isPinned() ? Limit.PINNED : Limit.SHARED;
  }

  private Limit checkedLimit(@Nullable Setting setting) {
    Limit limit = limit();
    if (limit.kind() == Limit.Kind.BYTES) {
      try {
        Limit.requireWorkableBudget(limit.amount());
      } catch (IllegalArgumentException e) {
        throw invalid(setting, String.valueOf(e.getMessage()));
      }
    }
    if (limit.kind() == Limit.Kind.SHARED && merged.getTimeSourceFactory().isPresent()) {
      throw invalid(
          setting,
          "a time source needs a limit of the cache's own; give it a budget or max-entries, or pin it");
    }
    return limit;
  }

  /** A pattern's reserve passes over the caches that have a limit of their own. */
  private void applyReserve(Limit limit, @Nullable Setting limitSetting) {
    boolean shared = limit.kind() == Limit.Kind.SHARED;
    Setting setting = overriding(Key.RESERVE, !shared || merged.getReserve().isPresent());
    if (setting != null) {
      merged.setReserve(setting.value(Long.class));
    }
    if (!shared && merged.getReserve().orElse(0) > 0) {
      throw invalid(
          setting == null ? limitSetting : setting,
          "a reserve is a part of the shared budget, but the cache has a limit of its own; drop one of them");
    }
  }

  /** A pattern's policy passes over the caches that have no limit of their own. */
  private @Nullable Setting applyEviction(Limit limit, @Nullable Setting limitSetting) {
    boolean shared = limit.kind() == Limit.Kind.SHARED;
    Setting setting = overriding(Key.EVICTION, shared || merged.getEviction().isPresent());
    if (setting != null) {
      merged.setEviction(setting.value(Eviction.class));
    }
    if (shared && merged.getEviction().isPresent()) {
      throw invalid(
          setting == null ? limitSetting : setting,
          "an eviction policy needs a limit of the cache's own; give it a budget or max-entries, or set"
              + " \"cuckooclock.eviction\" for the shared budget");
    }
    return setting;
  }

  /** A pinned cache stores every write, so a pattern's admission passes over it. */
  private Admission admissionWhenPinned(@Nullable Setting limitSetting) {
    Setting setting = overriding(Key.ADMISSION, true);
    if (setting != null) {
      merged.setAdmission(setting.value(Admission.class));
    }
    if (merged.getAdmission().orElse(null) == Admission.SECOND_SIGHTING) {
      throw invalid(
          setting == null ? limitSetting : setting,
          "a pinned cache stores every write, so it cannot use second-sighting admission; drop one of them");
    }
    return Admission.ALWAYS;
  }

  private Admission admissionUnder(Eviction eviction, @Nullable Setting evictionSetting) {
    boolean clock = eviction == Eviction.CLOCK;
    Setting setting = overriding(Key.ADMISSION, merged.getAdmission().isPresent());
    if (setting != null) {
      Admission written = setting.value(Admission.class);
      if (clock || written != Admission.ADAPTIVE || !yieldsToOwnPolicy(setting, evictionSetting)) {
        merged.setAdmission(written);
      } else {
        origins.set(Key.ADMISSION, null);
      }
    }
    Admission admission =
        merged.getAdmission().orElse(clock ? Admission.ADAPTIVE : Admission.ALWAYS);
    if (admission == Admission.ADAPTIVE && !clock) {
      throw invalid(
          setting == null ? evictionSetting : setting,
          "adaptive admission needs clock eviction, not "
              + Words.wordFor(eviction)
              + "; choose always or second-sighting");
    }
    return admission;
  }

  /**
   * Whether the admission is a pattern's, and the policy was chosen more closely for this cache.
   */
  private boolean yieldsToOwnPolicy(Setting admission, @Nullable Setting eviction) {
    return admission.isPattern()
        && merged.getEviction().isPresent()
        && (eviction == null || table.strength(eviction) > table.strength(admission));
  }

  private RuntimeException invalid(@Nullable Setting culprit, String problem) {
    String message = "in the cache " + Text.quote(name) + ", " + problem;
    return culprit == null ? new IllegalArgumentException(message) : culprit.error(message);
  }
}
