package io.cuckooclock.internal.settings;

import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.internal.budget.Limit;
import io.cuckooclock.internal.support.Log;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import javax.cache.CacheException;
import javax.cache.configuration.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * All that a manager was told: by its file, its {@code Properties} argument and system properties,
 * of which the later wins. It is immutable, and whatever can be checked without a cache's
 * configuration from code has been checked.
 */
public final class ManagerSettings {
  /** Before a key of the argument, names the environment variable that the starter read it from. */
  public static final String VARIABLE_OF = "io.cuckooclock.variable-of.";

  /** The values of {@code expiry-check}. */
  enum ExpiryCheck {
    EXACT,
    FAST
  }

  private static final String DEFAULT_IDENTITY = "default";
  private static final int DEFAULT_HEAP_DIVISOR = 4;
  private static final String DEFAULT_CHANNEL = "cuckooclock";
  private static final int DEFAULT_STALENESS_SECONDS = 2;
  private static final int DEFAULT_FORGET_SECONDS = 10;

  private final SettingsTable table;
  private final @Nullable Source file;
  private final SharedBudgetSettings budget;
  private final List<String> declaredCaches;
  private final long totalBytes;
  private final @Nullable InvalidationSettings invalidation;

  ManagerSettings(SettingsTable table, @Nullable Source file) {
    this.table = table;
    this.file = file;
    this.budget = readBudget();
    this.declaredCaches = readDeclaredCaches();
    this.totalBytes = addUpBudgets();
    addUpReserves();
    this.invalidation = readInvalidation();
  }

  /**
   * Reads and merges a manager's sources.
   *
   * @throws CacheException if the URI locates a file that cannot be read, or a setting is wrong
   */
  public static ManagerSettings load(URI uri, ClassLoader loader, Properties argument) {
    SettingsTable table = new SettingsTable(loader);
    SettingsFile file = SettingsFile.locate(uri, loader);
    if (file != null) {
      SettingsFile.read(file.content(), file.source(), table, loader);
    }
    // Ehcache's format has no words for a shared budget or other nodes, so ours is read as well.
    SettingsFile ours = table.ehcache() == null ? null : SettingsFile.onClassPath(loader);
    if (ours != null) {
      file = ours;
      PropertiesText.read(ours.content(), ours.source(), table::add);
    }
    addOurs(argument, Source.Kind.ARGUMENT, table);
    addOurs(System.getProperties(), Source.Kind.SYSTEM, table);
    return new ManagerSettings(table, file == null ? null : file.source());
  }

  /** Takes values that are no strings too, and a prefix in the wrong case, to report it. */
  private static void addOurs(Properties properties, Source.Kind kind, SettingsTable table) {
    Map<String, String> ours = new TreeMap<>();
    for (String key : properties.stringPropertyNames()) {
      if (isOurs(key)) {
        ours.put(key, properties.getProperty(key, ""));
      }
    }
    for (Map.Entry<Object, Object> entry : properties.entrySet()) {
      if (entry.getKey() instanceof String key && isOurs(key)) {
        Object value = entry.getValue();
        ours.put(key, value instanceof Class<?> type ? type.getName() : value.toString());
      }
    }
    if (!ours.isEmpty()) {
      Source source = kind == Source.Kind.SYSTEM ? Source.system() : Source.argument();
      ours.forEach(
          (key, value) -> {
            String variable = properties.getProperty(VARIABLE_OF + key);
            if (variable == null) {
              table.add(new Assignment(source, 0, key, value));
            } else {
              table.addVariable(new Assignment(source.variable(variable), 0, key, value));
            }
          });
    }
  }

  private static boolean isOurs(String key) {
    return key.regionMatches(true, 0, Key.PREFIX, 0, Key.PREFIX.length());
  }

  /** Returns the budget of the caches that have no limit of their own. */
  public SharedBudgetSettings budget() {
    return budget;
  }

  /** Returns whether any source gives the size of the shared budget. */
  public boolean hasBudget() {
    return table.ofManager(Key.SHARED_BUDGET) != null;
  }

  /**
   * Reads a list as {@code cuckooclock.caches} takes it.
   *
   * @throws IllegalArgumentException with advice, if it is none
   */
  public static List<String> parseNames(String text) {
    return Words.names(Text.unquote(text));
  }

  /** Returns the names of the caches that exist from the manager's start. */
  public List<String> declaredCaches() {
    return declaredCaches;
  }

  /** Returns whether {@code getCache} creates a cache that it does not find. */
  public boolean createOnDemand() {
    return valueOr(Key.CREATE_ON_DEMAND, Boolean.class, false);
  }

  /** Returns whether a hit far from its deadline may do without the clock. */
  public boolean checksExpiryFast() {
    return valueOr(Key.EXPIRY_CHECK, ExpiryCheck.class, ExpiryCheck.EXACT) == ExpiryCheck.FAST;
  }

  /** Returns the classes whose instances are neither copied nor weighed. */
  public TypeNames sharedTypes() {
    return valueOr(Key.SHARED_TYPES, TypeNames.class, TypeNames.NONE);
  }

  /** Returns the classes whose instances are weighed but not copied. */
  public TypeNames immutableTypes() {
    return valueOr(Key.IMMUTABLE_TYPES, TypeNames.class, TypeNames.NONE);
  }

  /** Returns how to reach other nodes, unless this is the only one. */
  public Optional<InvalidationSettings> invalidation() {
    return Optional.ofNullable(invalidation);
  }

  /**
   * Returns the settings in force for a cache.
   *
   * @throws IllegalArgumentException if the code's configuration is invalid
   * @throws CacheException if a written setting cannot hold for this cache
   */
  public <K, V> CacheSettings<K, V> resolve(String name, Configuration<K, V> code) {
    // A reserve lies in the shared budget, so a default limit would void it or fail the cache.
    Configuration<K, V> given =
        code instanceof CacheDefaults.Layered<K, V> layered && hasReserve(name, layered.code)
            ? layered.withoutLimit()
            : code;
    return new CacheResolver<>(table, budget.eviction(), name, given).resolve();
  }

  private boolean hasReserve(String name, Configuration<?, ?> code) {
    return table.ofCache(name, Key.RESERVE) != null
        || (code instanceof CuckooClockConfiguration<?, ?> ours && ours.getReserve().isPresent());
  }

  /** As {@link #resolve}, but pinned, always admitted and eternal, whatever any source says. */
  public <K, V> CacheSettings<K, V> resolvePinned(String name, Configuration<K, V> code) {
    return new CacheResolver<>(table, budget.eviction(), name, code).resolvePinned();
  }

  /**
   * Checks that a manager's budgets fit the heap together once a cache is added. Limits from code
   * and from patterns are known only as their caches open.
   *
   * @param bytesSoFar the sum of the shared budget and the open caches' own
   * @throws CacheException if they do not fit
   */
  public static void requireRoomFor(CacheSettings<?, ?> cache, long bytesSoFar) {
    Limit limit = cache.limit();
    if (limit.kind() == Limit.Kind.BYTES && limit.amount() > Limit.maxHeap() - bytesSoFar) {
      throw new CacheException(overcommitted(cache.name(), bytesSoFar + limit.amount()));
    }
  }

  private static String overcommitted(String cache, long total) {
    return "with the cache "
        + Text.quote(cache)
        + ", the shared budget and the caches' own add up to "
        + Limit.describeBytes(total)
        + ", more than the maximum heap of "
        + Limit.describeBytes(Limit.maxHeap())
        + "; lower one of them (\"cuckooclock.budget\" is 25% unless set), or raise -Xmx";
  }

  /** Returns one line that says which file and which budgets are in force. */
  public String summary() {
    Setting setting = table.ofManager(Key.SHARED_BUDGET);
    StringBuilder line = new StringBuilder("CuckooClock: ");
    line.append(file == null ? "no settings file" : "settings from " + file.label())
        .append("; shared budget ")
        .append(Limit.describeBytes(budget.bytes()));
    if (setting == null) {
      line.append(" (25% of the heap, as cuckooclock.budget is not set)");
    } else if (setting.source().kind() != Source.Kind.FILE) {
      line.append(" (from ").append(setting.source().label()).append(')');
    }
    if (totalBytes > budget.bytes()) {
      line.append(", ")
          .append(Limit.describeBytes(totalBytes))
          .append(" with the named caches' own");
    }
    if (invalidation != null) {
      line.append("; invalidation on ").append(invalidation);
    }
    return line.toString();
  }

  /** Logs the summary, and what an Ehcache file was taken to mean. */
  public void log() {
    Log.get().log(Level.INFO, summary());
    EhcacheSettings ehcache = table.ehcache();
    if (ehcache != null) {
      ehcache.log();
    }
  }

  /** Returns whether only an Ehcache file can have made the cache store by reference. */
  public boolean leavesCopyingToEhcache(String name) {
    EhcacheSettings ehcache = table.ehcache();
    Setting copying = ehcache == null ? null : table.ofCache(name, Key.STORE_BY_VALUE);
    return ehcache != null
        && (copying == null || copying.source().identity().equals(ehcache.source.identity()));
  }

  /** Returns the manager's own settings, given the shared budget as it is now. */
  public Map<String, InForce> inForce(long budgetNow) {
    return SettingsInForce.ofManager(this, table, budgetNow);
  }

  /**
   * Reads a size as {@code cuckooclock.budget} takes it.
   *
   * @throws IllegalArgumentException with advice, if it is none
   */
  public static long parseBudget(String text) {
    return Amounts.bytes(Text.unquote(text));
  }

  /** Returns a new record of which settings are used. */
  public SettingsUse trackUse() {
    return new SettingsUse(table);
  }

  private <T> T valueOr(Key key, Class<T> type, T fallback) {
    Setting setting = table.ofManager(key);
    return setting == null ? fallback : setting.value(type);
  }

  private SharedBudgetSettings readBudget() {
    Setting size = table.ofManager(Key.SHARED_BUDGET);
    Setting policy = table.ofManager(Key.SHARED_EVICTION);
    long bytes = size == null ? Limit.maxHeap() / DEFAULT_HEAP_DIVISOR : workableBudget(size);
    Setting goal = table.ofManager(Key.OPTIMIZE);
    Eviction eviction = valueOr(Key.SHARED_EVICTION, Eviction.class, Eviction.CLOCK);
    boolean optimizesTime = goal != null && goal.value() == SharedBudgetSettings.Goal.TIME;
    if (goal != null && optimizesTime && eviction != Eviction.CLOCK) {
      throw goal.error(
          "only clock eviction can weigh what a miss costs, not "
              + Words.wordFor(eviction)
              + "; drop \"cuckooclock.eviction\", or optimize for hits");
    }
    Setting origin = size != null ? size : policy != null ? policy : goal;
    return new SharedBudgetSettings(
        origin == null ? DEFAULT_IDENTITY : origin.source().identity(),
        bytes,
        eviction,
        optimizesTime);
  }

  private static long workableBudget(Setting setting) {
    long bytes = setting.value(Long.class);
    try {
      Limit.requireWorkableBudget(bytes);
    } catch (IllegalArgumentException e) {
      throw setting.error(String.valueOf(e.getMessage()));
    }
    return bytes;
  }

  private List<String> readDeclaredCaches() {
    Setting setting = table.ofManager(Key.CACHES);
    EhcacheSettings ehcache = table.ehcache();
    Set<String> names = new LinkedHashSet<>(ehcache == null ? List.of() : ehcache.declaredCaches());
    if (setting != null) {
      ((List<?>) setting.value()).forEach(name -> names.add((String) name));
    }
    return List.copyOf(names);
  }

  /** Adds up the budgets of the caches that the settings name. A pattern names none. */
  private long addUpBudgets() {
    long total = budget.bytes();
    for (String name : namedCaches()) {
      boolean pattern = table.isPattern(name);
      Setting limit =
          pattern ? table.written(name).get(Key.BUDGET) : table.ofCache(name, Key.BUDGET);
      if (limit != null && limit.key() == Key.BUDGET) {
        long bytes = workableBudget(limit);
        total += pattern ? 0 : bytes;
        if (total > Limit.maxHeap()) {
          throw limit.error(overcommitted(name, total));
        }
      }
    }
    return total;
  }

  /** As for budgets, those of other caches are known only as they open. */
  private void addUpReserves() {
    long total = 0;
    for (String name : namedCaches()) {
      Setting reserve = table.isPattern(name) ? null : table.ofCache(name, Key.RESERVE);
      Setting limit = reserve == null ? null : table.ofCache(name, Key.BUDGET);
      if (reserve != null && (limit == null || limit.isOff())) {
        total += Math.min(reserve.value(Long.class), Long.MAX_VALUE - total);
        try {
          Limit.requireRoomForReserves(total, budget.bytes());
        } catch (IllegalArgumentException e) {
          throw reserve.error(String.valueOf(e.getMessage()));
        }
      }
    }
  }

  private Set<String> namedCaches() {
    Set<String> names = new LinkedHashSet<>(table.names());
    names.addAll(declaredCaches);
    return names;
  }

  private @Nullable InvalidationSettings readInvalidation() {
    String uri = valueOr(Key.INVALIDATION_URI, String.class, "");
    if (uri.isEmpty()) {
      return null;
    }
    Duration staleness =
        valueOr(Key.MAX_STALENESS, Duration.class, Duration.ofSeconds(DEFAULT_STALENESS_SECONDS));
    return new InvalidationSettings(
        uri,
        valueOr(Key.INVALIDATION_CHANNEL, String.class, DEFAULT_CHANNEL),
        staleness,
        noLessThan(staleness, Key.MAX_STALENESS_IN_FAILURE, staleness),
        noLessThan(staleness, Key.FORGET_AFTER, Duration.ofSeconds(DEFAULT_FORGET_SECONDS)));
  }

  /** A default that is too short is raised, but a setting is an error. */
  private Duration noLessThan(Duration staleness, Key key, Duration byDefault) {
    Duration period = valueOr(key, Duration.class, byDefault);
    if (period.compareTo(staleness) >= 0) {
      return period;
    }
    Setting written = table.ofManager(key);
    if (written != null) {
      throw written.error(
          "it must be at least max-staleness, which is " + staleness.toMillis() + "ms");
    }
    return staleness;
  }
}
