package io.cuckooclock.benchmarks.speed.jmh;

import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.ThreadParams;

/** One thread's place in the {@link Requests}. The threads start evenly apart. */
@State(Scope.Thread)
public class Cursor {
  private Object[] keys;
  private int position;
  private long lastNewKey;

  @Setup
  public void start(Requests requests, ThreadParams thread) {
    keys = requests.keys;
    position = keys.length / thread.getThreadCount() * thread.getThreadIndex();
    lastNewKey = new SplittableRandom(thread.getThreadIndex()).nextLong();
  }

  Object next() {
    return keys[position++ & (keys.length - 1)];
  }

  /** Returns true for one request in four. */
  boolean writes() {
    return (position & 3) == 0;
  }

  Long newKey() {
    return ++lastNewKey;
  }
}
