package io.cuckooclock.benchmarks.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockManager;
import io.cuckooclock.benchmarks.cluster.Board.Figure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;

/**
 * One JVM of a {@link FailureRun}. Each second it reads every key through its cache, and changes
 * five of its own. It never closes its manager.
 */
public final class HotReader {
  /** The first node holds the large cache, the second clears it, and the last has the failures. */
  static final int TROUBLED = Board.NODES - 1;

  private static final int LARGE_ENTRIES = 4_000_000;
  private static final int STEP_MILLIS = 10;
  private static final int KEYS_PER_STEP = Board.KEYS * STEP_MILLIS / 1000;
  private static final int STEPS_PER_CHANGE = 20;

  /** A node whose benchmark has died ends by itself. */
  private static final long LONGEST_LIFE = MINUTES.toNanos(15);

  private final Board board;
  private final int node;
  private final CuckooClockCache<Integer, Long> hot;
  private final Cache<Integer, Boolean> large;

  private HotReader(Board board, int node, CuckooClockManager manager) {
    this.board = board;
    this.node = node;
    hot =
        (CuckooClockCache<Integer, Long>)
            manager.createCache("hot", new MutableConfiguration<Integer, Long>());
    large = manager.createCache("large", new MutableConfiguration<>());
  }

  /** Takes the board's file, the JVM's number, and the server's URI. */
  public static void main(String[] args) throws IOException {
    var board = new Board(Path.of(args[0]));
    int jvm = Integer.parseInt(args[1]);
    if (jvm > Board.NODES) {
      // A spare loads its classes now, as on a busy machine that takes longer than it will live.
      LocalServer.manager(args[2]).close();
      board.setReady(jvm);
      for (long born = System.nanoTime(); !board.mayJoin(jvm); ) {
        if (System.nanoTime() - born > LONGEST_LIFE) {
          return;
        }
        LockSupport.parkNanos(MILLISECONDS.toNanos(100));
      }
    }
    var reader = new HotReader(board, Math.min(jvm - 1, TROUBLED), LocalServer.manager(args[2]));
    for (int key = 0; jvm == 1 && key < LARGE_ENTRIES; key++) {
      reader.large.putIfAbsent(key, true);
    }
    board.setReady(jvm);
    reader.run();
  }

  private void run() {
    var random = new Random(node);
    boolean clearDue = node == 1;
    long born = System.nanoTime();
    long due = born;
    for (int step = 0; due - born < LONGEST_LIFE; step++) {
      int second = (int) Math.floorDiv(board.millis(), 1000);
      boolean counted = second >= 0 && second < Trouble.END;
      for (int i = 0; i < KEYS_PER_STEP; i++) {
        read((step * KEYS_PER_STEP + i) % Board.KEYS, counted ? second : -1);
      }
      if (counted) {
        board.raise(second, node, Figure.MISSING_ENTRIES, Board.KEYS - hot.usage().entries());
      }
      if (step % STEPS_PER_CHANGE == 0) {
        int key = node + Board.NODES * random.nextInt(Board.KEYS / Board.NODES);
        board.commit(key);
        hot.remove(key);
      }
      if (clearDue && second >= Trouble.CLEAR.start) {
        clearDue = false;
        large.clear();
      }
      due = Math.max(due + MILLISECONDS.toNanos(STEP_MILLIS), System.nanoTime());
      LockSupport.parkNanos(due - System.nanoTime());
    }
  }

  private void read(int key, int second) {
    Long version = hot.get(key);
    if (version == null) {
      hot.put(key, board.version(key));
    }
    if (second < 0) {
      return;
    }
    board.add(second, node, Figure.READS);
    if (version != null) {
      long staleness = board.staleness(key, version);
      board.add(second, node, Figure.HITS);
      board.raise(second, node, Figure.STALEST_MILLIS, staleness);
      if (key % Board.NODES != TROUBLED) {
        board.raise(second, node, Figure.STALEST_HEALTHY_MILLIS, staleness);
      }
    }
  }
}
