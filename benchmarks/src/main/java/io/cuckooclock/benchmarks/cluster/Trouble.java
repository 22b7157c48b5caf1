package io.cuckooclock.benchmarks.cluster;

/** The failures of a {@link FailureRun}, each with the second at which it begins. */
enum Trouble {
  CLEAR("A clear of 4 million entries in another cache", 5),
  PAUSE("A node pauses for 3 s", 15),
  SIGTERM("SIGTERM, without `close`", 25),
  KILL("`kill -9`", 45),
  CRASH_LOOP("A node crashes every 7 s", 70),
  SERVER_DOWN("The server is down for 60 s", 120);

  /** The second at which the run ends. */
  static final int END = 190;

  final String title;
  final int start;

  Trouble(String title, int start) {
    this.title = title;
    this.start = start;
  }

  /** The second at which the next one begins. */
  int end() {
    for (Trouble other : values()) {
      if (other.start > start) {
        return other.start;
      }
    }
    return END;
  }
}
