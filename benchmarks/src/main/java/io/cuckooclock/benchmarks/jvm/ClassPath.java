package io.cuckooclock.benchmarks.jvm;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;

/** This JVM's class path, from which a {@link Fork}'s is put together. */
public final class ClassPath {
  private ClassPath() {}

  public static List<Path> entries() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .toList();
  }

  /** Returns the jar or directory that the class came from. */
  public static Path home(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** Returns the JVM option for these entries. */
  public static List<String> option(List<Path> entries) {
    return List.of(
        "-cp",
        entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
  }

  /** Returns a jar as it is, and packs a directory into a temporary one. */
  public static Path asJar(Path classes) throws IOException {
    if (!Files.isDirectory(classes)) {
      return classes;
    }
    Path jar = Files.createTempFile("cuckooclock", ".jar");
    jar.toFile().deleteOnExit();
    ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
    if (tool.run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".")
        != 0) {
      throw new IOException("Cannot pack " + classes + " into " + jar);
    }
    return jar;
  }
}
