package io.cuckooclock.internal.settings;

import java.util.List;

/** A cache name in which each {@code *} stands for any text. Matching never backtracks. */
final class NamePattern {
  private final List<String> literals;
  private final int literalLength;

  /** The pattern must hold at least one {@code *}. */
  NamePattern(String pattern) {
    literals = List.of(pattern.split("\\*", -1));
    literalLength = pattern.length() - (literals.size() - 1);
  }

  int literalLength() {
    return literalLength;
  }

  boolean matches(String name) {
    String first = literals.get(0);
    String last = literals.get(literals.size() - 1);
    if (name.length() < literalLength || !name.startsWith(first) || !name.endsWith(last)) {
      return false;
    }
    int position = first.length();
    for (String literal : literals.subList(1, literals.size() - 1)) {
      int found = name.indexOf(literal, position);
      if (found < 0) {
        return false;
      }
      position = found + literal.length();
    }
    return position <= name.length() - last.length();
  }
}
