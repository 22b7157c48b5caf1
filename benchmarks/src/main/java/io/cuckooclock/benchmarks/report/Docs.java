package io.cuckooclock.benchmarks.report;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Puts measured figures into the project's manual, so that none is copied by hand. */
public final class Docs {
  private Docs() {}

  /** Returns the path of a file in the project's docs directory. */
  public static Path file(String name) {
    return Path.of(System.getProperty("cuckooclock-project", ""), "docs", name);
  }

  /** Like {@link #fill}, but for figures that the page may lack, which then go to its end. */
  public static void fillOrAppend(Path page, String name, String markdown) throws IOException {
    if (!Files.readString(page).contains(begin(name))) {
      Files.writeString(page, "\n" + begin(name) + "\n" + end(name) + "\n", APPEND);
    }
    fill(page, name, markdown);
  }

  /**
   * Replaces what stands between the lines {@code <!-- begin NAME -->} and {@code <!-- end NAME
   * -->}.
   */
  public static void fill(Path page, String name, String markdown) throws IOException {
    String text = Files.readString(page);
    String begin = begin(name);
    String end = end(name);
    int from = text.indexOf(begin);
    int to = text.indexOf(end, from);
    if (from < 0 || to < 0) {
      throw new IllegalArgumentException(
          page + " has no place for these figures; add the lines " + begin + " and " + end);
    }
    String before = text.substring(0, from + begin.length());
    Files.writeString(page, before + "\n\n" + markdown.strip() + "\n\n" + text.substring(to));
  }

  private static String begin(String name) {
    return "<!-- begin " + name + " -->";
  }

  private static String end(String name) {
    return "<!-- end " + name + " -->";
  }
}
