package io.cuckooclock.benchmarks.replay;

import java.util.Arrays;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;

/** The hit rates of a cache that knows the future. */
final class Optimum {
  private static final int NEVER = -1;

  private final Trace trace;

  /** For each request, the next one for the same key. */
  private final int[] nextUse;

  Optimum(Trace trace) {
    this.trace = trace;
    nextUse = new int[trace.length()];
    int[] upcoming = new int[trace.distinctKeys()];
    Arrays.fill(upcoming, NEVER);
    for (int request = trace.length() - 1; request >= 0; request--) {
      nextUse[request] = upcoming[trace.key(request)];
      upcoming[trace.key(request)] = request;
    }
  }

  /** Belady's rule: drop the key that is needed last, which may be the new one. */
  double byEntries(long entries) {
    var awaited = new TreeSet<Integer>();
    long hits = 0;
    for (int request = 0; request < nextUse.length; request++) {
      if (awaited.remove(request)) {
        hits++;
      }
      if (nextUse[request] != NEVER && awaited.add(nextUse[request]) && awaited.size() > entries) {
        awaited.pollLast();
      }
    }
    return hits / (double) nextUse.length;
  }

  /**
   * With sizes the optimum is NP-hard, so this is a bound that no cache can pass (Berger, Beckmann
   * and Harchol-Balter, 2018): a hit costs its size times its wait, and the cheapest are bought
   * with the budget times the length of the trace.
   */
  double boundByBytes(long bytes, IntUnaryOperator sizeOfRequest) {
    int[] smallest = new int[trace.distinctKeys()];
    Arrays.fill(smallest, Integer.MAX_VALUE);
    long[] costs = new long[nextUse.length];
    int count = 0;
    for (int request = 0; request < nextUse.length; request++) {
      int key = trace.key(request);
      smallest[key] = Math.min(smallest[key], sizeOfRequest.applyAsInt(request));
      if (nextUse[request] != NEVER && smallest[key] <= bytes) {
        costs[count++] = (long) smallest[key] * (nextUse[request] - request);
      }
    }
    Arrays.sort(costs, 0, count);
    double funds = (double) bytes * nextUse.length;
    int hits = 0;
    while (hits < count && costs[hits] <= funds) {
      funds -= (double) costs[hits++];
    }
    return hits / (double) nextUse.length;
  }
}
