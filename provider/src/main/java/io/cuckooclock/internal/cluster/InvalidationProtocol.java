package io.cuckooclock.internal.cluster;

import io.cuckooclock.Usage;
import io.cuckooclock.internal.cluster.FailureDetector.Doubt;
import io.cuckooclock.internal.stats.UsageSnapshot;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One node's side of the protocol, with no thread and no network of its own.
 *
 * <p><b>The idea.</b> A node trusts its caches while its {@link FailureDetector} proves that it has
 * missed no change. A doubt lasts until the proof stands again, and is of two kinds.
 *
 * <ul>
 *   <li><em>Silence</em> may be mere delay. The node hides its entries, but goes on storing and on
 *       applying messages, so it resumes warm.
 *   <li><em>Loss</em> means that changes may never arrive. The node stops storing, drops what it
 *       holds, and afterwards refuses the loads that began earlier.
 * </ul>
 *
 * <p>With a second bound it does neither, but goes on serving in {@link Degradation}.
 *
 * <p><b>Threads.</b> Any may {@link #receive}. One calls {@link #review} every tick and takes the
 * messages that are due, and another calls {@link #sweep}. The monitor guards the changes of state
 * and is never held for a sweep; neither receiving nor a cache operation takes it.
 */
final class InvalidationProtocol {
  private static final long UNPROVEN = Long.MAX_VALUE;

  final Timing timing;
  final Timeline timeline;
  final Outbox outbox;
  final Degradation degradation;
  final RecentChanges recentChanges = new RecentChanges();
  final RecentMisses misses = new RecentMisses();

  private final Runnable wake;
  private final FailureDetector failureDetector;
  private final Map<Long, Follower> caches = new ConcurrentHashMap<>();
  private final AtomicLong sent = new AtomicLong();
  private final AtomicLong received = new AtomicLong();
  private final AtomicLong dropped = new AtomicLong();
  private final AtomicLong resynchronizations = new AtomicLong();

  private volatile Runnable wakeSweeper = () -> {};

  // A node starts as if it had lost its connection.
  private volatile boolean doubting = true;
  private volatile boolean lost = true;

  /** Set when a node should hear from us soon: it is new, or we have just connected. */
  private volatile boolean greetingDue;

  private volatile boolean leaving;

  /** The stamp of the last return from a loss, not counting the node's start. */
  private long resynchronizedAt = Timeline.NEVER;

  private long provenSince = UNPROVEN;
  private long lastProvenAt;

  /** Belongs to the thread that sends. */
  private long lastSentAt;

  /** The runnable wakes the reviewing thread before its time. */
  InvalidationProtocol(long id, Timing timing, Timeline timeline, Runnable wake) {
    this.timing = timing;
    this.timeline = timeline;
    this.wake = wake;
    this.outbox = new Outbox(id, wake);
    this.failureDetector = new FailureDetector(timing);
    this.degradation = new Degradation(timing, timeline);
    if (timing.degrades()) {
      degradation.doubtBegins(timeline.now());
    }
  }

  void onSweepDue(Runnable wakeSweeper) {
    this.wakeSweeper = wakeSweeper;
  }

  /** A cache that is created late is told of the last clear, as its first value may be older. */
  synchronized void attach(long cache, Follower follower) {
    follower.setSuspended(!isServing());
    caches.put(cache, follower);
    long clearId = RecentChanges.idOfClear(cache);
    long clearedAt = Math.max(recentChanges.changedAt(clearId), recentChanges.forgottenAt(clearId));
    long stamp = Math.max(clearedAt, resynchronizedAt);
    if (stamp != Timeline.NEVER) {
      follower.distrustBefore(stamp);
    }
  }

  void detach(long cache) {
    caches.remove(cache);
  }

  /** Whether the node can prove that it hears every change. */
  boolean isInStep() {
    return !doubting;
  }

  boolean isServing() {
    return !doubting || timing.degrades();
  }

  boolean isStoring() {
    return !lost || timing.degrades();
  }

  boolean isDegraded() {
    return degradation.isActive();
  }

  /** Whether the node has been heard, and has neither said goodbye nor been forgotten. */
  boolean knows(long sender) {
    return failureDetector.knows(sender);
  }

  /** When the latest message that has come back from the server was sent. */
  long echoedAt() {
    return failureDetector.echoedAt();
  }

  /** Returns whether a message sent after this time has come back, waiting some microseconds. */
  boolean awaitEcho(long after, long patience) throws InterruptedException {
    return failureDetector.awaitEcho(after, patience);
  }

  Usage.Invalidation usage() {
    return new UsageSnapshot.Link(
        isServing() ? Usage.Invalidation.State.IN_STEP : Usage.Invalidation.State.OUT_OF_STEP,
        isDegraded(),
        sent.get(),
        received.get(),
        dropped.get(),
        resynchronizations.get());
  }

  /** Returns false if the bytes are no message for this node, and so have only been counted. */
  boolean receive(byte[] bytes) {
    Message message = Message.decode(bytes);
    if (message != null && outbox.hasSentAs(message.sender())) {
      failureDetector.heardSelf(message);
    } else if (message != null && failureDetector.hasRoomFor(message.sender())) {
      // The message vouches for its changes, so they come first.
      message.replay(new Arrival(message.sender()));
      if (failureDetector.heardPeer(message, timeline.now())) {
        greet();
      }
    } else {
      dropped.incrementAndGet();
      return false;
    }
    received.incrementAndGet();
    if (doubting) {
      wake.run();
    }
    return true;
  }

  /** Asks for a message now, so that a node which does not know this one need not wait for it. */
  void greet() {
    greetingDue = true;
    wake.run();
  }

  /** Makes the next message a goodbye, and each later one a new sender's first and last. */
  void leave() {
    leaving = true;
  }

  void disconnected() {
    failureDetector.disconnected(timeline.now());
    wake.run();
  }

  /**
   * Begins a doubt if there is one, and else ends it. After a loss that waits for a tick, which
   * gives the other nodes time to answer a greeting.
   *
   * @return the doubt, if it has just begun or turned into a loss
   */
  synchronized @Nullable Doubt review() {
    long now = timeline.now();
    long stamp = timeline.stamp();
    Doubt doubt = failureDetector.doubt(now);
    boolean news = doubt != null && (!doubting || (doubt.loss() && !lost));
    if (doubt == null) {
      provenSince = Math.min(provenSince, now);
      lastProvenAt = now;
      if (doubting && (!lost || now - provenSince >= timing.tick())) {
        endDoubt(stamp);
      }
    } else {
      provenSince = UNPROVEN;
      if (news) {
        beginDoubt(doubt.loss(), stamp);
      }
    }
    ageCaches();
    return news ? doubt : null;
  }

  /** Drops a slice of each cache that is due for it, and returns whether there is more to do. */
  boolean sweep() {
    if (isDegraded()) {
      // The reviewing thread does the same, but may be waiting for a connection.
      timeline.stamp();
      ageCaches();
    }
    boolean more = false;
    for (Follower follower : caches.values()) {
      more |= follower.sweep();
    }
    return more;
  }

  /** Returns the time at which the next message is due, as things stand. */
  long dueAt() {
    if (greetingDue) {
      return lastSentAt + (leaving ? 0 : timing.pace(1));
    }
    return lastSentAt
        + (outbox.isEmpty() ? timing.heartbeat() : timing.pace(failureDetector.size()));
  }

  byte @Nullable [] messageIfDue() {
    return timeline.now() >= dueAt() ? message() : null;
  }

  /** Returns the last message, after which the other nodes stop waiting for this one. */
  byte[] goodbye() {
    leave();
    return message();
  }

  private byte[] message() {
    greetingDue = false;
    long now = timeline.now();
    if (timing.degrades() && now - lastSentAt > timing.bound() + timing.mostLag()) {
      // A long outage's changes would all miss in one second, where the cursors spread them out.
      outbox.giveUp();
    }
    lastSentAt = now;
    sent.incrementAndGet();
    failureDetector.sent(lastSentAt);
    return outbox.drain(lastSentAt, leaving).encode();
  }

  private void beginDoubt(boolean loss, long stamp) {
    doubting = true;
    if (timing.degrades()) {
      degradation.doubtBegins(lastProvenAt);
      wakeSweeper.run();
    } else {
      caches.values().forEach(follower -> follower.setSuspended(true));
    }
    if (loss) {
      lost = true;
      resynchronizations.incrementAndGet();
      if (!timing.degrades()) {
        emptyAll(stamp);
      }
    }
  }

  private void endDoubt(long stamp) {
    boolean starting = lost && resynchronizations.get() == 0;
    if (timing.degrades()) {
      degradation.doubtEnds(lost && !(starting && caches.isEmpty()), stamp);
    } else if (lost) {
      resynchronizedAt = starting ? Timeline.NEVER : stamp;
      // Again, for the loads that have begun since under a claim.
      emptyAll(stamp);
    }
    lost = false;
    caches.values().forEach(follower -> follower.setSuspended(false));
    doubting = false;
  }

  private void emptyAll(long stamp) {
    caches.values().forEach(follower -> empty(follower, stamp));
  }

  private void empty(Follower follower, long stamp) {
    follower.distrustBefore(stamp);
    follower.empty();
    wakeSweeper.run();
  }

  private synchronized void ageCaches() {
    long elapsed = degradation.takeElapsed();
    if (elapsed > 0) {
      caches.values().forEach(follower -> follower.age(elapsed));
      if (!isDegraded()) {
        wakeSweeper.run(); // for the last stretch
      }
    }
  }

  /** Records a change before it drops: a write in flight then sees the record or is voided. */
  private final class Arrival implements Message.Changes {
    private final long sender;
    private long lastCache;
    private long lastStamp = Timeline.NEVER;
    private boolean whole;
    private int highHalf;

    Arrival(long sender) {
      this.sender = sender;
    }

    @Override
    public void keyChanged(long cache, int keyHash) {
      if (cache == Message.HIGH_HALF) {
        whole = true;
        highHalf = keyHash;
        return;
      }
      recentChanges.record(RecentChanges.id(cache, keyHash), stampFor(cache));
      Follower follower = caches.get(cache);
      if (follower != null) {
        follower.drop(sender, KeyDigests.halves(highHalf, keyHash), whole);
      }
      whole = false;
    }

    @Override
    public void cleared(long cache) {
      long stamp = stampFor(cache);
      recentChanges.record(RecentChanges.idOfClear(cache), stamp);
      Follower follower = caches.get(cache);
      if (follower != null) {
        empty(follower, stamp);
      }
      whole = false;
    }

    /** A load may draw on another cache, so it must not pass for later than that one's changes. */
    private long stampFor(long cache) {
      if (lastStamp == Timeline.NEVER || cache != lastCache) {
        lastCache = cache;
        lastStamp = timeline.stamp();
      }
      return lastStamp;
    }
  }
}
