package io.cuckooclock.benchmarks.speed.jmh;

/** A setting that users turn on, under which the workloads run again. */
public enum Variant {
  PLAIN,
  BYTES,
  STATISTICS,
  AFTER_ACCESS
}
