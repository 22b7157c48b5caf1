package io.cuckooclock.internal.settings;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the settings that no cache of a manager ever used, which are mostly mistyped names. Its
 * memory does not grow with the number of caches opened. It is thread-safe.
 */
public final class SettingsUse {
  private static final int MAX_REPORTED = 20;
  private static final int MAX_REMEMBERED = 1000;

  private final SettingsTable table;
  private final Set<String> unusedNames = new LinkedHashSet<>();
  private final Set<String> unusedPatterns = new LinkedHashSet<>();

  /** Only for suggesting what a mistyped name meant. */
  private final Set<String> someOpened = new LinkedHashSet<>();

  SettingsUse(SettingsTable table) {
    this.table = table;
    for (String name : table.names()) {
      (table.isPattern(name) ? unusedPatterns : unusedNames).add(name);
    }
    unusedPatterns.remove("*");
  }

  /** Notes that a cache was opened. */
  public synchronized void opened(String cache) {
    unusedNames.remove(cache);
    unusedNames.remove(table.looseName(cache));
    for (Iterator<String> patterns = unusedPatterns.iterator(); patterns.hasNext(); ) {
      if (table.matches(patterns.next(), cache)) {
        patterns.remove();
      }
    }
    if (hasUnused() && someOpened.size() < MAX_REMEMBERED) {
      someOpened.add(cache);
    }
  }

  public synchronized boolean hasUnused() {
    return !unusedNames.isEmpty() || !unusedPatterns.isEmpty();
  }

  /** Returns a line for each name or pattern that has matched no opened cache, but only once. */
  public synchronized List<String> report() {
    List<String> unused = new ArrayList<>(unusedNames);
    unused.addAll(unusedPatterns);
    unusedNames.clear();
    unusedPatterns.clear();
    List<String> lines = new ArrayList<>();
    for (String name : unused.subList(0, Math.min(unused.size(), MAX_REPORTED))) {
      lines.add(describe(name));
    }
    if (unused.size() > MAX_REPORTED) {
      lines.add(
          "the settings of " + (unused.size() - MAX_REPORTED) + " more caches were never used");
    }
    return lines;
  }

  private String describe(String name) {
    Assignment first = table.written(name).values().iterator().next().written();
    String line =
        first.place()
            + ": "
            + Text.quote(first.key())
            + " was never used, as no cache "
            + (table.isPattern(name) ? "that matches " : "named ")
            + Text.quote(name)
            + " was opened";
    return someOpened.isEmpty()
        ? line
        : line + "; the nearest is " + Text.quote(Text.nearest(name, someOpened));
  }
}
