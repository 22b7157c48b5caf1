package io.cuckooclock.internal.eviction;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Evicts any node with equal probability. The seed is fixed, so equal calls evict equally. */
final class RandomEvictor extends ArrayEvictor {
  private final SplittableRandom random = new SplittableRandom(0);

  RandomEvictor(long capacity, boolean weightsAreBytes, HeapSizes sizes) {
    super(capacity, weightsAreBytes, sizes, /* keyed= */ false);
  }

  @Override
  public void add(Node node) {
    nodes.add(node, 0);
  }

  @Override
  public @Nullable Node victim(int incomingWeight) {
    return size() == 0 ? null : nodes.get(random.nextInt(size()));
  }

  @Override
  void unlink(Node node) {
    nodes.remove(node);
  }
}
