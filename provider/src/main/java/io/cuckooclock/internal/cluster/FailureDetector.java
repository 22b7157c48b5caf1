package io.cuckooclock.internal.cluster;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether this node can prove that it has missed no change.
 *
 * <p>A message vouches for all that its sender changed before sending it, provided that the
 * sender's sequence has no gap. The proof is a recent such message from every known node. This
 * node's own, coming back from the server, shows that it would hear a node that it does not know.
 *
 * <p>Without that proof there is <em>silence</em>, which late messages can mend. A gap, a lost
 * connection and a forgotten node are a <em>loss</em>, which nothing can.
 *
 * <p>What counts is when a message was sent, as a slow link can deliver old ones at a steady pace.
 * Clocks need not agree for that: the least difference yet seen between a sender's clock and ours
 * translates its times, to within the network's shortest delay.
 *
 * <p>A peer whose clock has stood still, as a suspended virtual machine's does, would seem late for
 * hours. One that really is that late misses its own heartbeats and hangs up. So a peer that is
 * late without a break for as long as it takes to be forgotten has its clock learnt anew.
 */
final class FailureDetector {
  static final int MAX_PEERS = 10_000;

  /** Clocks may drift apart by one part in this many, which is twice what NTP ever slews. */
  private static final int DRIFT = 1000;

  private static final long LONG_AGO = Long.MIN_VALUE / 2;

  private static final Doubt DEAF =
      new Doubt("the server does not return this node's heartbeats", false);
  private static final Doubt SILENT =
      new Doubt("another node is silent, and may be changing data unheard", false);

  /** Why a change may have been missed, and whether that is for good. */
  record Doubt(String reason, boolean loss) {}

  private final Timing timing;
  private final Map<Long, Peer> peers = new HashMap<>();

  /** When the latest of our messages that has come back was sent. */
  private long echoedAt = LONG_AGO;

  /** When those of our messages were sent that have yet to come back. */
  private final Queue<Long> unechoed = new ArrayDeque<>();

  private long disconnectedAt = LONG_AGO;

  /** The last time that we could not hear. Until then, a peer's silence says nothing about it. */
  private long deafAt;

  /** A loss that {@link #doubt} has yet to report. */
  private @Nullable String loss;

  FailureDetector(Timing timing) {
    this.timing = timing;
  }

  /** The nodes that are known, this one included. */
  synchronized int size() {
    return 1 + peers.size();
  }

  synchronized boolean hasRoomFor(long sender) {
    return peers.size() < MAX_PEERS || peers.containsKey(sender);
  }

  synchronized boolean knows(long sender) {
    return peers.containsKey(sender);
  }

  synchronized void sent(long sentAt) {
    unechoed.add(sentAt);
  }

  synchronized void heardSelf(Message message) {
    if (message.sentAt() <= disconnectedAt) {
      return;
    }
    boolean skipped = false;
    while (!unechoed.isEmpty() && unechoed.element() <= message.sentAt()) {
      skipped |= unechoed.remove() < message.sentAt();
    }
    // A node that came and went in such a break would have left no gap to see.
    if (skipped && message.sentAt() - echoedAt > timing.silence()) {
      loss = "the server has lost this node's heartbeats";
    }
    echoedAt = Math.max(echoedAt, message.sentAt());
    notifyAll();
  }

  /** Returns whether a message sent after this time has come back. Waits once, if not yet. */
  @SuppressWarnings("WaitNotInLoop") // The caller's loop also asks for another message.
  synchronized boolean awaitEcho(long after, long patience) throws InterruptedException {
    if (echoedAt <= after) {
      TimeUnit.MICROSECONDS.timedWait(this, patience);
    }
    return echoedAt > after;
  }

  /**
   * Notes a peer's message, whose changes have been applied.
   *
   * @return whether the peer is new
   */
  synchronized boolean heardPeer(Message message, long now) {
    Peer known = peers.get(message.sender());
    Peer peer = known == null ? new Peer() : known;
    if (message.sequence() > peer.nextSequence) {
      loss = "changes by another node did not arrive";
    }
    peer.hear(message, now);
    if (message.goodbye()) {
      peers.remove(message.sender());
      return false;
    }
    return peers.put(message.sender(), peer) == null;
  }

  synchronized void disconnected(long now) {
    echoedAt = LONG_AGO;
    unechoed.clear();
    disconnectedAt = now;
    loss = "the connection was lost";
  }

  synchronized long echoedAt() {
    return echoedAt;
  }

  /** Returns why a change may have been missed since the last call, or null if none was. */
  synchronized @Nullable Doubt doubt(long now) {
    Doubt silence = silence(now);
    Doubt doubt = loss == null ? silence : new Doubt(loss, true);
    loss = null;
    return doubt;
  }

  private @Nullable Doubt silence(long now) {
    if (now - echoedAt > timing.silence()) {
      deafAt = now;
      return DEAF;
    }
    // A peer may have been cut off as late as its next heartbeat was due.
    long forgotten = now - timing.forgetAfter() - timing.heartbeat();
    if (peers.values().removeIf(peer -> Math.max(peer.vouchedAt, deafAt) < forgotten)) {
      loss = "another node has stayed silent, and counts as dead";
    }
    for (Peer peer : peers.values()) {
      if (now - peer.vouchedAt > timing.silence()) {
        return SILENT;
      }
    }
    return null;
  }

  private final class Peer {
    long nextSequence;

    /** Our time up to which the peer's changes are known. */
    long vouchedAt = LONG_AGO;

    private long clockOffset = Long.MAX_VALUE / 2;
    private long heardAt;

    /** Since when its messages have come without a break, and each too late to be relied on. */
    private long lateSince;

    void hear(Message message, long now) {
      long offset = now - message.sentAt();
      clockOffset = Math.min(offset, clockOffset + (now - heardAt) / DRIFT);
      if (offset - clockOffset <= timing.tolerableDelay() || now - heardAt > timing.silence()) {
        lateSince = now;
      } else if (now - Math.max(lateSince, deafAt) > timing.forgetAfter()) {
        clockOffset = offset;
      }
      heardAt = now;
      vouchedAt = Math.max(vouchedAt, message.sentAt() + clockOffset);
      nextSequence = Math.max(nextSequence, message.nextSequence());
    }
  }
}
