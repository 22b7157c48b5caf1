package io.cuckooclock.spring.boot;

import static io.cuckooclock.spring.boot.SettingName.PREFIX;

import io.cuckooclock.internal.spring.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.CompositePropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;

/**
 * Turns {@code cuckooclock.*} in Spring's environment into the provider's keys. Values go on as
 * text, so that the provider alone judges them.
 *
 * <p>Sources are read from the weakest to the strongest. A stronger one replaces a whole setting: a
 * whole list, or a cache's limit, of whichever kind.
 */
final class EnvironmentSettings {
  private static final String VARIABLE_PREFIX = "CUCKOOCLOCK_";

  /** Kubernetes sets these for a service whose name starts with ours. */
  private static final Pattern SERVICE_VARIABLE =
      Pattern.compile("(.*_)?(SERVICE_HOST|PORT(_.*)?)");

  private final ConfigurableEnvironment environment;

  /** The names seen so far, whose spelling a variable can borrow. */
  private final Set<String> knownCaches = new LinkedHashSet<>();

  /** By group: the keys and raw values from the strongest source so far that sets it. */
  private final Map<SettingName, Map<String, String>> settings = new HashMap<>();

  /** For each key whose latest value came from a variable, that variable. */
  private final Map<String, String> variables = new HashMap<>();

  private final Set<String> unknownVariables = new TreeSet<>();

  private EnvironmentSettings(ConfigurableEnvironment environment) {
    this.environment = environment;
  }

  static Properties read(ConfigurableEnvironment environment) {
    return of(environment).resolved();
  }

  /** Tells the provider which keys come from variables, whose caches it then matches loosely. */
  static void markVariables(ConfigurableEnvironment environment, Properties read) {
    of(environment).variables.forEach((key, name) -> Settings.markAsVariable(read, key, name));
  }

  /** The variables with our prefix that name no setting. */
  static Set<String> unknownVariables(ConfigurableEnvironment environment) {
    return of(environment).unknownVariables;
  }

  private static EnvironmentSettings of(ConfigurableEnvironment environment) {
    EnvironmentSettings reader = new EnvironmentSettings(environment);
    reader.knownCaches.addAll(springCacheNames(environment));
    reader.overlayAll(environment.getPropertySources().stream().toList());
    return reader;
  }

  static List<String> springCacheNames(ConfigurableEnvironment environment) {
    return Binder.get(environment)
        .bind("spring.cache.cache-names", Bindable.listOf(String.class))
        .orElse(List.of());
  }

  private void overlayAll(Collection<PropertySource<?>> strongestFirst) {
    List<PropertySource<?>> sources = new ArrayList<>(strongestFirst);
    Collections.reverse(sources);
    for (PropertySource<?> source : sources) {
      if (source instanceof CompositePropertySource composite) {
        overlayAll(composite.getPropertySources());
      } else if (source instanceof EnumerablePropertySource<?> enumerable) {
        overlay(enumerable);
      }
    }
  }

  private void overlay(EnumerablePropertySource<?> source) {
    Map<SettingName, Map<String, String>> found = new HashMap<>();
    for (String property : new TreeSet<>(List.of(source.getPropertyNames()))) {
      if (property.regionMatches(true, 0, PREFIX, 0, PREFIX.length())) {
        String key = property.substring(PREFIX.length());
        String value = valueOf(source, property);
        Optional<SettingName> name = SettingName.ofProperty(key);
        // An unknown key goes on for the provider to report, unless it is an empty YAML section.
        if (name.isPresent() || !value.isEmpty()) {
          add(found, name.orElseGet(() -> SettingName.unknown(key)), value);
          name.ifPresent(known -> variables.remove(known.key()));
        }
      } else if (property.regionMatches(true, 0, VARIABLE_PREFIX, 0, VARIABLE_PREFIX.length())) {
        String key = property.substring(VARIABLE_PREFIX.length());
        Optional<SettingName> name = SettingName.ofVariable(key, knownCaches);
        if (name.isPresent()) {
          add(found, name.get(), valueOf(source, property));
          variables.put(name.get().key(), property);
        } else if (!SERVICE_VARIABLE.matcher(key).matches()) {
          unknownVariables.add(property);
        }
      }
    }
    settings.putAll(found);
  }

  private static String valueOf(PropertySource<?> source, String property) {
    return Objects.toString(source.getProperty(property), "");
  }

  private void add(Map<SettingName, Map<String, String>> found, SettingName name, String value) {
    Map<String, String> group = found.computeIfAbsent(name.group(), absent -> new HashMap<>());
    if (name.isList()) {
      group.merge(name.key(), value, (names, more) -> names + "," + more);
      if (name.word().equals("caches")) {
        knownCaches.addAll(List.of(value.strip().split("\\s*,\\s*")));
      }
      return;
    }
    String otherSpelling = group.put(name.key(), value);
    if (otherSpelling != null && !otherSpelling.equals(value)) {
      throw new IllegalStateException(
          "\""
              + name.key()
              + "\" is set twice in one source, in two spellings and with two values; keep one of them");
    }
    knownCaches.add(name.cache());
  }

  /** Only the winners' placeholders must have a value. */
  private Properties resolved() {
    Properties properties = new Properties();
    for (Map<String, String> group : settings.values()) {
      group.forEach((key, value) -> properties.put(key, resolve(key, value)));
    }
    return properties;
  }

  private String resolve(String key, String value) {
    try {
      return environment.resolveRequiredPlaceholders(value);
    } catch (IllegalArgumentException e) {
      // Spring's message quotes the value, and a URI may hold a password.
      throw new IllegalStateException(
          "\""
              + key
              + "\" has a placeholder that cannot be resolved; define it, or give it a default",
          value.contains("://") ? null : e);
    }
  }
}
