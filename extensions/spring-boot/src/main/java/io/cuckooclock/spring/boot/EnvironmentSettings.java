package io.cuckooclock.spring.boot;

import static io.cuckooclock.spring.boot.SettingName.PREFIX;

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

  private final ConfigurableEnvironment environment;

  /** The names seen so far, whose spelling a variable can borrow. */
  private final Set<String> knownCaches = new LinkedHashSet<>();

  /** By group: the keys and raw values from the strongest source so far that sets it. */
  private final Map<SettingName, Map<String, String>> settings = new HashMap<>();

  private EnvironmentSettings(ConfigurableEnvironment environment) {
    this.environment = environment;
  }

  static Properties read(ConfigurableEnvironment environment) {
    EnvironmentSettings reader = new EnvironmentSettings(environment);
    reader.knownCaches.addAll(springCacheNames(environment));
    reader.overlayAll(environment.getPropertySources().stream().toList());
    return reader.resolved();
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
        }
      } else if (property.startsWith(VARIABLE_PREFIX)) {
        // Not every such variable is meant for us: Kubernetes sets some for a service of this name.
        SettingName.ofVariable(property.substring(VARIABLE_PREFIX.length()), knownCaches)
            .ifPresent(name -> add(found, name, valueOf(source, property)));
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
