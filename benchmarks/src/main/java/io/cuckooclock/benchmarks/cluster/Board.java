package io.cuckooclock.benchmarks.cluster;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * A file that all JVMs of a {@link FailureRun} map. It holds their database, which is a version for
 * each key, and each second's figures. So it works while a node is paused or the server is down.
 */
final class Board {
  static final int KEYS = 2000;
  static final int NODES = 3;

  /** What is counted for each node and second. */
  enum Figure {
    READS,
    HITS,
    /** The most that the hot cache has lacked. */
    MISSING_ENTRIES,
    STALEST_MILLIS,
    /** The same, among the keys that the survivors write. */
    STALEST_HEALTHY_MILLIS
  }

  /** The commit times of a key's last versions. A key has fewer than this in a run. */
  private static final int VERSIONS = 63;

  private static final int START = 0;
  private static final int READY = 1;
  private static final int JOINED = 2;
  private static final int ROWS = 3;
  private static final int FIGURES = ROWS + KEYS * (1 + VERSIONS);
  private static final int PER_SECOND = NODES * Figure.values().length;
  private static final VarHandle LONGS =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private final ByteBuffer memory;

  Board(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, READ, WRITE)) {
      long length = FIGURES + (long) Trouble.END * PER_SECOND;
      memory = channel.map(FileChannel.MapMode.READ_WRITE, 0, Long.BYTES * length);
    }
  }

  /** JVMs are counted from 1, in the order of their starts. */
  void setReady(int jvm) {
    set(READY, Math.max(jvm, get(READY)));
  }

  boolean isReady(int jvm) {
    return get(READY) >= jvm;
  }

  void letJoin(int jvm) {
    set(JOINED, jvm);
  }

  boolean mayJoin(int jvm) {
    return get(JOINED) >= jvm;
  }

  /** Starts the clock, after some seconds to warm up. */
  void startIn(int seconds) {
    set(START, System.currentTimeMillis() + 1000L * seconds);
  }

  /** The milliseconds since the start, which are negative before it. */
  long millis() {
    return get(START) == 0 ? -1 : System.currentTimeMillis() - get(START);
  }

  long version(int key) {
    return get(row(key));
  }

  /** Only for the key's one writer. */
  void commit(int key) {
    long next = version(key) + 1;
    set(timeOf(key, next), System.currentTimeMillis());
    set(row(key), next);
  }

  /** For how long a version has been out of date, in milliseconds. */
  long staleness(int key, long version) {
    return version == version(key) ? 0 : System.currentTimeMillis() - get(timeOf(key, version + 1));
  }

  long figure(int second, int node, Figure figure) {
    return get(cell(second, node, figure));
  }

  void add(int second, int node, Figure figure) {
    set(cell(second, node, figure), figure(second, node, figure) + 1);
  }

  void raise(int second, int node, Figure figure, long value) {
    set(cell(second, node, figure), Math.max(value, figure(second, node, figure)));
  }

  private static int row(int key) {
    return ROWS + key * (1 + VERSIONS);
  }

  private static int timeOf(int key, long version) {
    return row(key) + 1 + (int) (version % VERSIONS);
  }

  @SuppressWarnings("EnumOrdinal") // The file lasts for one run of one build.
  private static int cell(int second, int node, Figure figure) {
    return FIGURES + second * PER_SECOND + figure.ordinal() * NODES + node;
  }

  private long get(int index) {
    return (long) LONGS.getVolatile(memory, Long.BYTES * index);
  }

  private void set(int index, long value) {
    LONGS.setVolatile(memory, Long.BYTES * index, value);
  }
}
