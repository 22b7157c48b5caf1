package io.cuckooclock.benchmarks.speed;

import io.cuckooclock.benchmarks.speed.jmh.KeyKind;
import java.io.IOException;
import java.util.Map;
import org.openjdk.jmh.runner.RunnerException;

/** One measurement of one contender, in a JVM of its own. */
interface Trial {
  Map<Metric, Double> run(Contender contender, int threads, Effort effort)
      throws IOException, RunnerException;

  default KeyKind keyKind() {
    return KeyKind.IDS;
  }
}
