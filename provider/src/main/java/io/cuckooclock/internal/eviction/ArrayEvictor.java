package io.cuckooclock.internal.eviction;

/** A policy that keeps its nodes in a {@link NodeArray}. */
abstract class ArrayEvictor extends RememberingEvictor {
  final NodeArray nodes;

  ArrayEvictor(long capacity, boolean weightsAreBytes, HeapSizes sizes, boolean keyed) {
    super(capacity, weightsAreBytes, sizes);
    nodes = new NodeArray(keyed, sizes);
  }

  @Override
  final int size() {
    return nodes.size();
  }

  @Override
  final long structureBytes() {
    return nodes.bytes();
  }

  @Override
  public final double arrive(Node node, long keyHash, boolean adaptive) {
    if (size() > 0) {
      nodes.prepareToAdd();
    }
    return super.arrive(node, keyHash, adaptive);
  }
}
