package io.cuckooclock.internal.eviction;

/** What all policies share: a history that follows the number of nodes, and the defaults. */
abstract class RememberingEvictor implements Evictor {
  /** The rank in the history of a key that was seen once. */
  static final int SEEN_ONCE = 1;

  final History history;
  private final boolean weightsAreBytes;

  RememberingEvictor(long capacity, boolean weightsAreBytes, HeapSizes sizes) {
    this.weightsAreBytes = weightsAreBytes;
    this.history = new History(capacity, weightsAreBytes, sizes);
  }

  /** The number of nodes in the policy. */
  abstract int size();

  /** Takes a node out of the policy's own structures, leaving its links null. */
  abstract void unlink(Node node);

  /** The heap that the policy's own structures hold. */
  long structureBytes() {
    return 0;
  }

  /** The rank with which a node that is being evicted is remembered. */
  int ghostRank(Node victim) {
    return SEEN_ONCE;
  }

  @Override
  public final void requireHistory() {
    if (!history.isReserved()) {
      history.reserve(size());
    }
  }

  @Override
  public final boolean sight(long keyHash) {
    if (history.contains(keyHash)) {
      return true;
    }
    history.prepare(size());
    history.record(keyHash, SEEN_ONCE);
    return false;
  }

  @Override
  public final boolean remembers(long keyHash) {
    return history.contains(keyHash);
  }

  @Override
  public final void forget(long keyHash) {
    history.take(keyHash);
  }

  @Override
  public double arrive(Node node, long keyHash, boolean adaptive) {
    recall(keyHash);
    return 0;
  }

  /** Takes an arriving key out of the history and returns its rank, or {@link History#ABSENT}. */
  final int recall(long keyHash) {
    history.fit(size() + 1);
    return history.take(keyHash);
  }

  @Override
  public final void evict(Node victim, long keyHash) {
    int rank = ghostRank(victim);
    history.record(keyHash, rank);
    unlink(victim);
    if (weightsAreBytes || size() > 0) {
      history.trim(size());
    }
  }

  @Override
  public final void remove(Node node) {
    unlink(node);
    history.trim(size());
  }

  @Override
  public void reweigh(Node node, int weight) {
    node.setWeight(weight);
  }

  @Override
  public boolean wasUsed(Node node) {
    return node.hit;
  }

  @Override
  public boolean ordersByHits() {
    return false;
  }

  @Override
  public void touch(Node node) {
    node.markHit();
  }

  @Override
  public void reschedule(Node node) {}

  @Override
  public final void resize(long capacity) {
    history.setLimit(capacity, size());
  }

  @Override
  public final long bytes() {
    return structureBytes() + history.bytes();
  }

  @Override
  public boolean estimatesTwiceTheCapacity() {
    return false;
  }

  @Override
  public final long historyBytes() {
    return history.bytes();
  }

  @Override
  public final long historySize() {
    return history.size();
  }

  @Override
  public final long historyCapacity() {
    return history.capacity();
  }
}
