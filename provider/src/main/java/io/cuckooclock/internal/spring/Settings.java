package io.cuckooclock.internal.spring;

import io.cuckooclock.internal.settings.CacheDefaults;
import io.cuckooclock.internal.settings.Configured;
import io.cuckooclock.internal.settings.ManagerSettings;
import io.cuckooclock.internal.settings.Text;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.UnaryOperator;
import javax.cache.CacheManager;
import javax.cache.configuration.Configuration;

/** What the starter needs of a manager's settings. */
public final class Settings {
  private Settings() {}

  /** As {@link Text#quote}. */
  public static String quote(String text) {
    return Text.quote(text);
  }

  /** Returns what lays {@link CacheDefaults} under a new cache's configuration. */
  public static UnaryOperator<Configuration<?, ?>> defaults(
      Map<String, Map<String, String>> byOrigin) {
    return new CacheDefaults(byOrigin)::under;
  }

  /** As {@link ManagerSettings#parseNames}. */
  public static List<String> names(String text) {
    return ManagerSettings.parseNames(text);
  }

  /** Notes that a key of a manager's properties comes from an environment variable. */
  public static void markAsVariable(Properties properties, String key, String variable) {
    properties.setProperty(ManagerSettings.VARIABLE_OF + key, variable);
  }

  /** Whether any source gives the size of the shared budget. */
  public static boolean hasBudget(CacheManager manager) {
    return configured(manager).settings().hasBudget();
  }

  /** Returns the warnings of unused settings that are still to be given; the manager will not. */
  public static List<String> takeUnused(CacheManager manager) {
    return configured(manager).settingsUse().report();
  }

  private static Configured configured(CacheManager manager) {
    return manager.unwrap(Configured.class);
  }
}
