package io.cuckooclock.internal.settings;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The classes that a setting lists, by names in which {@code *} stands for any text. They are only
 * compared with the names of classes that turn up, so none is loaded, and none has to exist. A
 * nested class may be written with a dot or with {@code $}.
 */
public final class TypeNames implements Predicate<String> {
  static final TypeNames NONE = new TypeNames(Set.of());

  private static final int MAX_NAMES = 1_000;

  private final Set<String> names;
  private final List<NamePattern> patterns = new ArrayList<>();

  private TypeNames(Set<String> names) {
    this.names = names;
    for (String name : names) {
      if (name.contains("*")) {
        patterns.add(new NamePattern(name));
      }
    }
  }

  /** Throws an {@link IllegalArgumentException} whose message says how to write the value. */
  static TypeNames parse(String text) {
    Set<String> names = new LinkedHashSet<>();
    for (String name : Words.list(text)) {
      if (!name.codePoints().allMatch(TypeNames::isAllowed)
          || name.startsWith(".")
          || name.endsWith(".")
          || name.endsWith(".class")) {
        throw new IllegalArgumentException(
            "write names of classes with their packages, separated by commas, such as"
                + " com.example.Registry, com.example.model.*");
      }
      names.add(name.replace('$', '.'));
    }
    TypeNames parsed = new TypeNames(names);
    if (names.size() > MAX_NAMES) {
      throw new IllegalArgumentException("list at most " + MAX_NAMES + " names, or use a *");
    } else if (parsed.test("java.lang.Object")) {
      throw new IllegalArgumentException(
          "that includes Object, and so every class; to copy nothing, set store-by-value = false");
    }
    return parsed;
  }

  private static boolean isAllowed(int character) {
    return character == '.'
        || character == '*'
        || (Character.isJavaIdentifierPart(character)
            && !Character.isIdentifierIgnorable(character));
  }

  public boolean isEmpty() {
    return names.isEmpty();
  }

  /** Returns whether a class of this binary name is listed. */
  @Override
  public boolean test(String className) {
    String name = className.replace('$', '.');
    return names.contains(name) || patterns.stream().anyMatch(pattern -> pattern.matches(name));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TypeNames listed && names.equals(listed.names);
  }

  @Override
  public int hashCode() {
    return names.hashCode();
  }
}
