package io.cuckooclock.benchmarks.speed;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.benchmarks.jvm.ClassPath;
import io.cuckooclock.benchmarks.providers.Provider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipFile;

/** What one JVM of a {@link Pair} runs. */
record Side(String title, Contender contender, List<Path> classPath) {
  static Side of(Contender contender) {
    return new Side(contender.title(), contender, ClassPath.entries());
  }

  /** Another build of CuckooClock. It replaces this one, which could else fill its gaps unseen. */
  static Side of(Path jar) throws IOException {
    requireProvider(jar);
    var classPath = new ArrayList<>(List.of(jar));
    Path thisBuild = ClassPath.home(CuckooClockCache.class);
    for (Path entry : ClassPath.entries()) {
      if (Files.exists(entry) && !Files.isSameFile(entry, thisBuild)) {
        classPath.add(entry);
      }
    }
    return new Side(jar.getFileName().toString(), Contender.CUCKOOCLOCK, classPath);
  }

  private static void requireProvider(Path jar) {
    String advice = "--jar takes a build of CuckooClock, but " + jar;
    try (var zip = new ZipFile(jar.toFile())) {
      if (zip.getEntry(Provider.CUCKOOCLOCK.className().replace('.', '/') + ".class") == null) {
        throw new IllegalArgumentException(advice + " does not hold its provider");
      }
    } catch (IOException e) {
      throw new IllegalArgumentException(advice + " is not a readable jar", e);
    }
  }
}
