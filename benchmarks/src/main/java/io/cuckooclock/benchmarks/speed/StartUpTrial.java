package io.cuckooclock.benchmarks.speed;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.benchmarks.jvm.ClassPath;
import io.cuckooclock.benchmarks.speed.probes.StartUp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.cache.Cache;

/** Runs {@link StartUp} with a user's class path: the API and the jars of one provider. */
final class StartUpTrial implements Trial {
  private static final Map<Contender, String> JAR_NAMES =
      Map.of(
          Contender.CAFFEINE, "(jcache|caffeine|config|jakarta.inject-api)-\\d.*",
          Contender.CACHE2K, "cache2k-.*",
          Contender.EHCACHE, "(ehcache|slf4j)-.*");

  @Override
  public Map<Metric, Double> run(Contender contender, int threads, Effort effort)
      throws IOException {
    var classPath =
        new ArrayList<>(List.of(ClassPath.home(StartUp.class), ClassPath.home(Cache.class)));
    String jarNames = JAR_NAMES.get(contender);
    if (jarNames == null) {
      // The peers pay for inflating their classes, so we must too.
      classPath.add(ClassPath.asJar(ClassPath.home(CuckooClockCache.class)));
    } else {
      for (Path entry : ClassPath.entries()) {
        if (entry.getFileName().toString().matches(jarNames)) {
          classPath.add(entry);
        }
      }
    }
    List<String> options = ClassPath.option(classPath);
    return new ProbeTrial(StartUp.class, options, List.of(), List.of(Metric.START_UP))
        .run(contender, threads, effort);
  }
}
