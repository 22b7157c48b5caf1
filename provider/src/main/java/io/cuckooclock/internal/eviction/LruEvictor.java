package io.cuckooclock.internal.eviction;

import org.jspecify.annotations.Nullable;

/** Evicts the least recently used node. The nodes' own links are all that it needs. */
final class LruEvictor extends RememberingEvictor {
  private final NodeQueue byLastUse = new NodeQueue();

  LruEvictor(long capacity, boolean weightsAreBytes, HeapSizes sizes) {
    super(capacity, weightsAreBytes, sizes);
  }

  @Override
  int size() {
    return byLastUse.size();
  }

  @Override
  public void add(Node node) {
    byLastUse.add(node);
  }

  @Override
  public @Nullable Node victim(int incomingWeight) {
    return byLastUse.head();
  }

  @Override
  void unlink(Node node) {
    byLastUse.remove(node);
  }

  @Override
  public void reweigh(Node node, int weight) {
    byLastUse.reweigh(node, weight);
  }

  @Override
  public boolean ordersByHits() {
    return true;
  }

  @Override
  public void touch(Node node) {
    byLastUse.remove(node);
    byLastUse.add(node);
  }
}
