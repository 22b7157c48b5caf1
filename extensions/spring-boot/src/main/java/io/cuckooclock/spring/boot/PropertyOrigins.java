package io.cuckooclock.spring.boot;

import static io.cuckooclock.spring.boot.SettingName.PREFIX;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.springframework.boot.origin.OriginLookup;
import org.springframework.core.env.CompositePropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;

/** Finds where Spring has each of our properties from, which the provider cannot know. */
final class PropertyOrigins {
  private PropertyOrigins() {}

  /** By the provider's key: a file with its line, or else the name of a property source. */
  static Map<String, String> of(ConfigurableEnvironment environment) {
    Map<String, String> origins = new HashMap<>();
    environment.getPropertySources().forEach(source -> addUnlessSet(source, origins));
    return origins;
  }

  private static void addUnlessSet(PropertySource<?> source, Map<String, String> origins) {
    if (source instanceof CompositePropertySource composite) {
      composite.getPropertySources().forEach(part -> addUnlessSet(part, origins));
    } else if (source instanceof EnumerablePropertySource<?> enumerable) {
      for (String property : enumerable.getPropertyNames()) {
        if (property.regionMatches(true, 0, PREFIX, 0, PREFIX.length())) {
          String origin =
              Objects.toString(OriginLookup.getOrigin(source, property), source.getName());
          SettingName.ofProperty(property.substring(PREFIX.length()))
              .ifPresent(name -> origins.putIfAbsent(name.key(), origin));
        }
      }
    }
  }
}
