package io.cuckooclock.internal.eviction;

import java.util.SplittableRandom;

/** A node with what a model needs to know of it. */
final class TestNode extends Node {
  /** Close to a JVM with compressed references. */
  static final HeapSizes SIZES =
      new HeapSizes() {
        @Override
        public long instance(Class<?> type) {
          return 40;
        }

        @Override
        public long array(Class<?> componentType, int length) {
          return 16 + (componentType == long.class ? 8L : 4L) * length;
        }
      };

  long deadline = Long.MAX_VALUE;
  long uses;
  long lastUse;

  TestNode(int key, int weight) {
    super(key);
    setWeight(weight);
  }

  static long keyHash(int key) {
    return new SplittableRandom(key).nextLong();
  }

  /** Brings a new node into the policy as a budget with room would. */
  static TestNode admit(Evictor evictor, int key) {
    var node = new TestNode(key, 1);
    evictor.arrive(node, keyHash(key), true);
    evictor.add(node);
    return node;
  }

  /** Evicts one node as a budget would. */
  static Node evict(Evictor evictor) {
    Node victim = evictor.victim(1);
    evictor.evict(victim, keyHash(victim.hash));
    return victim;
  }

  @Override
  public long deadline() {
    return deadline;
  }
}
