package io.cuckooclock.internal.budget;

/** Where an entry is in its budget. These are numbers, as an entry has three bits for them. */
final class EntryState {
  static final int UNCHARGED = 0;

  /** Kept whatever the limit: its cache is pinned, or it was charged as {@link ChargeKind#HOLD}. */
  static final int HELD = 1;

  /** Expired, and waiting for its cache's listeners to hear of it. */
  static final int OVERDUE = 2;

  /** In the policy. */
  static final int EVICTABLE = 3;

  /** In its cache's reserve, on its first round. */
  static final int RESERVED_NEW = 4;

  /** In its cache's reserve, and read since it came there. */
  static final int RESERVED_USED = 5;

  private EntryState() {}

  static boolean isInPolicyOrReserve(int state) {
    return state >= EVICTABLE;
  }
}
