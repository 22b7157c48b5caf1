package io.cuckooclock.internal.eviction;

import org.jspecify.annotations.Nullable;

/**
 * What a policy sees of an entry. The entry extends it, so belonging to a policy costs no object.
 *
 * <p>The budget's lock guards every field but {@link #hit}, from when the node is first charged.
 */
public class Node {
  private static final int POLICY_BIT_COUNT = 6;
  private static final int POLICY_BITS = (1 << POLICY_BIT_COUNT) - 1;

  /** The key's mixed hash, not yet salted by its cache. */
  public final int hash;

  @Nullable Node previous;
  @Nullable Node next;

  /** Set by readers without a lock, cleared by the hand. A lost update costs one hit's credit. */
  boolean hit;

  /** Its sign bit is the third of the state. */
  private int weight;

  private char account;

  /** The policy's six bits under two of the state: one byte keeps an entry at 48. */
  private byte flags;

  public Node(int hash) {
    this.hash = hash;
  }

  /** Writes only if it must, so that readers of a hot entry share its cache line. */
  public final void markHit() {
    if (!hit) {
      hit = true;
    }
  }

  /** Returns whether the node was hit, and forgets that. */
  public final boolean takeHit() {
    boolean wasHit = hit;
    hit = false;
    return wasHit;
  }

  /** When the entry expires, in the budget's time. It may move later without notice. */
  public long deadline() {
    return Long.MAX_VALUE;
  }

  /** At least 1 while the node is in a policy. */
  public final int weight() {
    return weight & Integer.MAX_VALUE;
  }

  /** Only for a node that is in no policy; otherwise see {@link Evictor#reweigh}. */
  public final void setWeight(int weight) {
    this.weight = (this.weight & Integer.MIN_VALUE) | weight;
  }

  /** The number of the node's cache within its budget. */
  public final int account() {
    return account;
  }

  public final void setAccount(int account) {
    this.account = (char) account;
  }

  /** Three bits that are the budget's to interpret. */
  public final int state() {
    return (weight >>> 31) << 2 | (flags & 0xff) >>> POLICY_BIT_COUNT;
  }

  public final void setState(int state) {
    flags = (byte) (state << POLICY_BIT_COUNT | policyBits());
    weight = (state >>> 2) << 31 | weight();
  }

  /** Six bits that are the policy's to interpret. */
  final int policyBits() {
    return flags & POLICY_BITS;
  }

  final void setPolicyBits(int policyBits) {
    flags = (byte) ((flags & ~POLICY_BITS) | policyBits);
  }
}
