package io.cuckooclock.benchmarks.speed;

/** A kind of figure that a trial gives. */
enum Metric {
  THROUGHPUT("Millions of operations a second"),
  ALLOCATION("Bytes allocated per operation"),
  FOOTPRINT("Bytes per entry beyond key and value"),
  PUT_999TH("99.9th percentile put, µs"),
  WORST_PUT("Worst put, ms"),
  WORST_OWN_PUT("Worst put with no garbage collection in it, ms"),
  EVENTS("Events that came, %"),
  MEDIAN_DELAY("Median delay, ms"),
  DELAY_99TH("99th percentile delay, ms"),
  WORST_DELAY("Worst delay, ms"),
  START_UP("Time to the first hit, ms");

  private final String title;

  Metric(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }
}
