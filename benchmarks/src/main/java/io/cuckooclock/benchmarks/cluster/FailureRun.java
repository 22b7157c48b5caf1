package io.cuckooclock.benchmarks.cluster;

import static io.cuckooclock.benchmarks.cluster.HotReader.TROUBLED;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.cuckooclock.benchmarks.jvm.Fork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/** Takes three {@link HotReader}s on a server of their own through every {@link Trouble}. */
final class FailureRun {
  private static final int WARM_UP_SECONDS = 5;
  private static final int CRASHES = 5;
  private static final int RESTARTS = 2 + CRASHES;

  /** So many rows does a killed node leave committed and unannounced. */
  private static final int UNANNOUNCED = 20;

  private final String failureBound;
  private final Path log;
  private final Path file;
  private final Board board;
  private final LocalServer server;
  private final List<Process> started = new CopyOnWriteArrayList<>();
  private int joined = Board.NODES;
  private int nextUnannounced = TROUBLED;

  private FailureRun(String failureBound, Path log, Path file, LocalServer server)
      throws IOException {
    this.failureBound = failureBound;
    this.log = log;
    this.file = file;
    this.board = new Board(file);
    this.server = server;
  }

  /** Returns the figures, after some three minutes. The nodes' own output goes to the log. */
  static Board run(String failureBound, Path log) throws IOException {
    Path file = Files.createTempFile("board", null);
    file.toFile().deleteOnExit();
    Files.writeString(log, "");
    try (var server = new LocalServer()) {
      var run = new FailureRun(failureBound, log, file, server);
      Runtime.getRuntime().addShutdownHook(new Thread(run::endAll));
      try {
        run.play();
      } finally {
        run.endAll();
      }
      return run.board;
    }
  }

  private void play() throws IOException {
    for (int jvm = 1; jvm <= Board.NODES + RESTARTS; jvm++) {
      Process process = start(jvm);
      while (!board.isReady(jvm)) {
        requireAlive(process);
        LockSupport.parkNanos(MILLISECONDS.toNanos(100));
      }
    }
    board.startIn(WARM_UP_SECONDS);

    awaitSecond(Trouble.PAUSE.start);
    signal("STOP");
    awaitSecond(Trouble.PAUSE.start + 3);
    signal("CONT");

    awaitSecond(Trouble.SIGTERM.start);
    troubled().destroy();
    awaitSecond(Trouble.SIGTERM.start + 12);
    replace();

    awaitSecond(Trouble.KILL.start);
    kill();
    awaitSecond(Trouble.KILL.start + 15);
    replace();

    for (int crash = 0; crash < CRASHES; crash++) {
      awaitSecond(Trouble.CRASH_LOOP.start + 7 * crash);
      kill();
      replace();
    }

    awaitSecond(Trouble.SERVER_DOWN.start);
    server.kill();
    awaitSecond(Trouble.SERVER_DOWN.start + 60);
    server.restart();
    awaitSecond(Trouble.END);
    started.subList(0, TROUBLED).forEach(this::requireAlive);
  }

  private Process start(int jvm) throws IOException {
    List<String> options = new ArrayList<>();
    options.add("-Dcuckooclock.invalidation.max-staleness-in-failure=" + failureBound);
    options.addAll(
        jvm == 1
            ? List.of("-Xmx2g", "-XX:+UseG1GC", "-Dcuckooclock.budget=1GB")
            : List.of("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    Process process =
        Fork.command(HotReader.class, options, file, jvm, server.uri())
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
            .start();
    started.add(process);
    return process;
  }

  private Process troubled() {
    return started.get(joined - 1);
  }

  private void replace() {
    joined++;
    board.letJoin(joined);
  }

  /** At the worst moment: between some commits and their messages. */
  private void kill() {
    troubled().destroyForcibly().onExit().join();
    for (int i = 0; i < UNANNOUNCED; i++) {
      board.commit(nextUnannounced);
      nextUnannounced += Board.NODES;
    }
  }

  private void signal(String name) throws IOException {
    String command = "kill -" + name + " " + troubled().pid();
    if (new ProcessBuilder("sh", "-c", command).start().onExit().join().exitValue() != 0) {
      throw new IOException("\"" + command + "\" failed; see " + log);
    }
  }

  private void awaitSecond(int second) {
    for (long left; (left = 1000L * second - board.millis()) > 0; ) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(left));
    }
  }

  private void requireAlive(Process node) {
    if (!node.isAlive()) {
      throw new IllegalStateException("A node has ended by itself; see " + log);
    }
  }

  private void endAll() {
    started.forEach(Process::destroyForcibly);
  }
}
