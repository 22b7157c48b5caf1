package io.cuckooclock.benchmarks.speed.jmh;

import io.cuckooclock.benchmarks.jvm.Child;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

/**
 * Makes each iteration a turn: holds it back until the parent JVM asks, and answers with its
 * throughput. JMH calls a profiler while no benchmark thread runs, and keeps its own timed loop.
 */
public final class Turnstile implements InternalProfiler {
  @Override
  public String getDescription() {
    return "Takes turns with another JVM";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    Child.awaitQuestion();
  }

  @Override
  public List<Result<?>> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    // A failed iteration comes here too, with no result; JMH then tells why.
    if (!result.getRawPrimaryResults().isEmpty()) {
      Child.answer(result.getPrimaryResult().getScore());
    }
    return List.of();
  }
}
