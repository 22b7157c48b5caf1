package io.cuckooclock.benchmarks.speed;

import java.util.Locale;

/** A part of the whole run that can be measured and reported on its own. */
enum Section {
  MAIN("The main workloads", 5),
  KEYS("Each kind of key", 3),
  BYTES("Under a byte budget", 1),
  VALUES("By value", 1),
  LIBRARIES("Hits on libraries' values", 1),
  STATISTICS("With statistics", 1),
  COUNTING("What statistics cost a get", 25),
  ACCESS("With expire-after-access", 1),
  THREADS("More threads than cores", 1),
  LOCK("The budget's lock", 1),
  SCALING("From a small cache to a large one", 1),
  HIBERNATE("Hibernate's cached find", 2),
  SPRING("Spring's @Cacheable on a hit", 1),
  FOOTPRINT("Bookkeeping per entry", 1),
  PAUSES("The slowest puts", 1),
  EXPIRY("Delay of expired events", 1),
  STARTUP("Start-up", 5);

  private final String title;
  private final int forks;

  Section(String title, int forks) {
    this.title = title;
    this.forks = forks;
  }

  String title() {
    return title;
  }

  int forks() {
    return forks;
  }

  /** Returns whether rows on this many threads run unasked; the others would double the time. */
  boolean usuallyRuns(int threads) {
    return switch (this) {
      case BYTES -> threads == 1;
      case STATISTICS, ACCESS -> threads == 2;
      default -> true;
    };
  }

  /** Returns its name on the command line, in file names and in the manual's markers. */
  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
