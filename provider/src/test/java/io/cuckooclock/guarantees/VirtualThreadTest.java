package io.cuckooclock.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cuckooclock.CuckooClockConfiguration;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;

/** Blocked virtual threads pin no carrier. Runs on the oldest JDK at hand that has them. */
class VirtualThreadTest {
  private static final int LOADERS = 100_000;
  private static final int WAITERS = 1_000;

  @Test
  void aHundredThousandLoadersBlockAtOnceOnOneCarrier() throws Exception {
    Optional<Path> jdk = jdkWithVirtualThreads();
    assumeTrue(jdk.isPresent(), "no JDK 21 or later is installed");

    String output =
        Jvm.run(
            jdk.orElseThrow(),
            VirtualThreadTest.class,
            Duration.ofMinutes(5),
            "-Xms512m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Djdk.virtualThreadScheduler.parallelism=1",
            "-Djdk.virtualThreadScheduler.maxPoolSize=1");

    assertThat(output).isEqualTo(LOADERS + " loads");
  }

  /** No loader returns until all have started, so one pinned thread would stop them all. */
  public static void main(String[] args) throws Exception {
    Fixture.silenceLog();
    var allBlocked = new CountDownLatch(LOADERS);
    var store = new Store<Integer, Integer>();
    Fixture.range(0, LOADERS).forEach(key -> store.rows.put(key, key));
    store.beforeLoad =
        () -> {
          allBlocked.countDown();
          try {
            allBlocked.await();
          } catch (InterruptedException e) {
            throw new AssertionError(e);
          }
        };
    Cache<Integer, Integer> cache =
        Fixture.newManager(new Properties())
            .createCache("rows", store.readThrough(new CuckooClockConfiguration<>()));
    var threads =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);

    // The first keys are asked for twice, so that threads also wait for each other's claims.
    List<Future<Boolean>> reads =
        IntStream.concat(IntStream.range(0, WAITERS), IntStream.range(0, LOADERS))
            .mapToObj(key -> threads.submit(() -> cache.get(key) == key))
            .toList();

    for (Future<Boolean> read : reads) {
      assertThat(read.get()).isTrue();
    }
    System.out.print(store.calls.size() + " loads");
  }

  private static Optional<Path> jdkWithVirtualThreads() throws IOException {
    if (Runtime.version().feature() >= 21) {
      return Optional.of(Jvm.THIS_JDK);
    }
    var found = new TreeMap<Integer, Path>();
    for (File home :
        Objects.requireNonNullElse(new File("/usr/lib/jvm").listFiles(), new File[0])) {
      Path release = home.toPath().resolve("release");
      if (Files.exists(release)) {
        Pattern.compile("JAVA_VERSION=\"(\\d+)")
            .matcher(Files.readString(release))
            .results()
            .forEach(version -> found.put(Integer.valueOf(version.group(1)), home.toPath()));
      }
    }
    return found.tailMap(21).values().stream().findFirst();
  }
}
