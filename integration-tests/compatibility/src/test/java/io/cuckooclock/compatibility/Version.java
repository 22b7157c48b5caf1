package io.cuckooclock.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.support.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The two builds that are compared. Both run the same programs, compiled against the release. */
enum Version {
  RELEASED,
  TODAY;

  static final List<String> ARTIFACTS =
      List.of(
          "cuckooclock", "cuckooclock-micrometer", "cuckooclock-spring-boot", "cuckooclock-valkey");

  private static final Path PROGRAMS = Path.of("target/programs");
  private static final List<File> CLASS_PATH =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .map(File::new)
          .toList();

  private static boolean compiled;

  File jar(String artifact) {
    List<File> files =
        this == TODAY
            ? CLASS_PATH
            : List.of(new File(System.getProperty("released.jars")).listFiles());
    List<File> jars = files.stream().filter(file -> isJarOf(artifact, file)).toList();
    assertThat(jars).as("%s jars of %s", this, artifact).hasSize(1);
    return jars.get(0);
  }

  /** Returns this build's jars, and the libraries, which are today's for both builds. */
  List<String> classPath() {
    Stream<File> libraries =
        CLASS_PATH.stream()
            .filter(File::isFile)
            .filter(file -> ARTIFACTS.stream().noneMatch(artifact -> isJarOf(artifact, file)));
    return Stream.concat(ARTIFACTS.stream().map(this::jar), libraries).map(File::getPath).toList();
  }

  ChildJvm start(Class<?> program, String... options) throws IOException {
    compilePrograms();
    List<String> path = new ArrayList<>(List.of(PROGRAMS.toString(), "src/test/resources"));
    path.addAll(classPath());
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(
        List.of("-Xmx512m", "-cp", String.join(File.pathSeparator, path), program.getName()));
    return new ChildJvm(arguments.toArray(String[]::new));
  }

  private static synchronized void compilePrograms() {
    if (compiled) {
      return;
    }
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8"));
    arguments.addAll(List.of("-d", PROGRAMS.toString()));
    arguments.addAll(List.of("-cp", String.join(File.pathSeparator, RELEASED.classPath())));
    for (File source :
        new File("src/test/java/io/cuckooclock/compatibility/programs").listFiles()) {
      arguments.add(source.getPath());
    }
    var messages = new StringWriter();
    var out = new PrintWriter(messages, true);
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(out, out, arguments.toArray(String[]::new));
    assertThat(status).as("javac against the release:%n%s", messages).isZero();
    compiled = true;
  }

  private static boolean isJarOf(String artifact, File file) {
    return file.getName().matches(artifact + "-\\d.*\\.jar");
  }
}
