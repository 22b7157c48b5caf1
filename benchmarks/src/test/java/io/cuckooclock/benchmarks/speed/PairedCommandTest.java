package io.cuckooclock.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.benchmarks.jvm.ClassPath;
import io.cuckooclock.benchmarks.providers.Provider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairedCommandTest extends CommandFixture {
  private static final String BRIEFLY = "main -w get --forks 1 --stretch 0.1 ";

  PairedCommandTest() {
    super("paired");
  }

  @Test
  void pairsWithAPeerWhateverTheJvmsPrint() {
    assertThat(run(BRIEFLY + "-t 2 -p cache2k --jvm-option=-Xlog:gc")).isZero();

    assertThat(directory.resolve("paired.csv"))
        .content()
        .containsPattern("\nmain,get,2,cache2k(,[\\d.E-]+){4}\n$");
  }

  @Test
  void pairsWithAnotherBuild() throws IOException {
    Path jar = ClassPath.asJar(ClassPath.home(CuckooClockCache.class));

    assertThat(run(BRIEFLY + "-t 1 --jar", jar)).isZero();

    assertThat(directory.resolve("paired.csv")).content().contains("get,1," + jar.getFileName());
  }

  @Test
  void thisBuildDoesNotStandInForABrokenOne() throws IOException {
    Path jar = jarOfOnly(Provider.CUCKOOCLOCK.className());

    assertThat(run(BRIEFLY + "-t 1 --jar", jar)).isNotZero();

    assertThat(errors.toString()).contains("before it answered", "NoClassDefFoundError");
  }

  @Test
  void refusesAJarOfSomethingElse() throws IOException {
    assertThat(run("main --jar", jarOfOnly(Side.class.getName()))).isNotZero();

    assertThat(errors.toString()).contains("does not hold its provider").hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          main -w gets                | choose from get, lifetime
          main --jar absent.jar       | absent.jar is not a readable jar
          main --jar a.jar -p cache2k | either --jar or --providers
          main --jar a.jar --docs     | either --jar or --docs
          main --quick --docs         | leave out --quick
          main -p cuckooclock         | Nothing to pair
          footprint                   | Nothing to pair
          main --profiler stack       | --profiler works with speed
          """)
  void explainsABadChoiceBeforeMeasuring(String arguments, String advice) {
    assertRefused(arguments, advice);
  }

  private Path jarOfOnly(String className) throws IOException {
    String entry = className.replace('.', '/') + ".class";
    Path jar = directory.resolve("other.jar");
    try (var zip = new ZipOutputStream(Files.newOutputStream(jar));
        var bytes = ClassLoader.getSystemResourceAsStream(entry)) {
      zip.putNextEntry(new ZipEntry(entry));
      bytes.transferTo(zip);
    }
    return jar;
  }
}
