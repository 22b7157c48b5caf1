package io.cuckooclock.benchmarks.speed;

import io.cuckooclock.benchmarks.jvm.Fork;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * One run of a probe, which is given the provider and then the arguments.
 *
 * @param metrics what the probe answers, in its order
 */
record ProbeTrial(
    Class<?> probe, List<String> jvmOptions, List<Object> arguments, List<Metric> metrics)
    implements Trial {
  @Override
  public Map<Metric, Double> run(Contender contender, int threads, Effort effort) {
    var command = new ArrayList<>(arguments);
    command.add(0, contender.provider());
    double[] figures =
        Fork.start(probe, effort.jvmOptions(jvmOptions), command.toArray())
            .answers(1, metrics.size())
            .get(0);
    var named = new EnumMap<Metric, Double>(Metric.class);
    for (int i = 0; i < metrics.size(); i++) {
      named.put(metrics.get(i), figures[i]);
    }
    return named;
  }
}
