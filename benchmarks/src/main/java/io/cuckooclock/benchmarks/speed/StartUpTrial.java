package io.cuckooclock.benchmarks.speed;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.benchmarks.speed.probes.StartUp;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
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
    var classPath = new ArrayList<>(List.of(home(StartUp.class), home(Cache.class)));
    String jarNames = JAR_NAMES.get(contender);
    if (jarNames == null) {
      classPath.add(asJar(home(CuckooClockCache.class)));
    } else {
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        if (new File(entry).getName().matches(jarNames)) {
          classPath.add(entry);
        }
      }
    }
    List<String> options = List.of("-cp", String.join(File.pathSeparator, classPath));
    return new ProbeTrial(StartUp.class, options, List.of(), List.of(Metric.START_UP))
        .run(contender, threads, effort);
  }

  private static String home(Class<?> type) {
    String url = type.getProtectionDomain().getCodeSource().getLocation().toString();
    return Path.of(URI.create(url)).toString();
  }

  /** The peers pay for inflating their classes, so we must too. */
  private static String asJar(String classes) throws IOException {
    if (!Files.isDirectory(Path.of(classes))) {
      return classes;
    }
    Path jar = Files.createTempFile("cuckooclock", ".jar");
    jar.toFile().deleteOnExit();
    ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
    if (tool.run(System.out, System.err, "cf", jar.toString(), "-C", classes, ".") != 0) {
      throw new IOException("Cannot pack " + classes + " into " + jar);
    }
    return jar.toString();
  }
}
