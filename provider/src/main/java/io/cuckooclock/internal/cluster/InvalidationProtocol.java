package io.cuckooclock.internal.cluster;

import io.cuckooclock.Usage;
import io.cuckooclock.internal.stats.UsageSnapshot;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One node's side of the protocol, with no thread and no network of its own.
 *
 * <p>A node is <em>in step</em> while its {@link FailureDetector} proves that it has missed no
 * change, and only then does it cache. Every kind of doubt has the one answer: it stops storing,
 * drops what it holds, and resumes when the proof has stood for a tick. Loads that began earlier
 * are refused.
 *
 * <p>Any thread may {@link #receive}. One thread calls {@link #review} every tick and takes the
 * messages that are due.
 */
final class InvalidationProtocol {
  private static final long UNPROVEN = Long.MAX_VALUE;

  final Timing timing;
  final Timeline timeline;
  final Outbox outbox;
  final RecentChanges recentChanges = new RecentChanges();
  final RecentMisses misses = new RecentMisses();

  private final long id;
  private final Runnable wake;
  private final FailureDetector failureDetector;
  private final Map<Long, Follower> caches = new ConcurrentHashMap<>();
  private final AtomicLong sent = new AtomicLong();
  private final AtomicLong received = new AtomicLong();
  private final AtomicLong dropped = new AtomicLong();
  private final AtomicLong resynchronizations = new AtomicLong();

  private volatile boolean inStep;

  /** The stamp of the last return into step, not counting the node's start. */
  private volatile long resynchronizedAt = Timeline.NEVER;

  /** Set when a node should hear from us soon: it is new, or we have just connected. */
  private volatile boolean greetingDue;

  // These belong to the thread that reviews.
  private long provenSince = UNPROVEN;
  private long lastSentAt;

  /** What a cache does when told of other nodes' changes. */
  interface Follower {
    /** Drops the keys with this portable hash, whose change is already recorded. */
    void drop(int keyHash);

    /** Drops all, voids the writes in flight, and refuses what was read before the stamp. */
    void startAfresh(long stamp);

    /** Stops or resumes serving, at once. */
    default void setSuspended(boolean suspended) {}
  }

  /** The runnable wakes the reviewing thread before its time. */
  InvalidationProtocol(long id, Timing timing, Timeline timeline, Runnable wake) {
    this.id = id;
    this.timing = timing;
    this.timeline = timeline;
    this.wake = wake;
    this.outbox = new Outbox(wake);
    this.failureDetector = new FailureDetector(timing);
  }

  /** A cache that is created late is told of the last clear, as its first value may be older. */
  void attach(long cache, Follower follower) {
    caches.put(cache, follower);
    long clearId = RecentChanges.idOfClear(cache);
    long clearedAt = Math.max(recentChanges.changedAt(clearId), recentChanges.forgottenAt(clearId));
    long stamp = Math.max(clearedAt, resynchronizedAt);
    if (stamp != Timeline.NEVER) {
      follower.startAfresh(stamp);
    }
  }

  void detach(long cache) {
    caches.remove(cache);
  }

  boolean isInStep() {
    return inStep;
  }

  /** When the latest message that has come back from the server was sent. */
  long echoedAt() {
    return failureDetector.echoedAt();
  }

  Usage.Invalidation usage() {
    return new UsageSnapshot.Link(
        inStep ? Usage.Invalidation.State.IN_STEP : Usage.Invalidation.State.OUT_OF_STEP,
        sent.get(),
        received.get(),
        dropped.get(),
        resynchronizations.get());
  }

  /** Returns false if the bytes are no message for this node, and so have only been counted. */
  boolean receive(byte[] bytes) {
    Message message = Message.decode(bytes);
    if (message == null
        || (message.sender() != id && !failureDetector.hasRoomFor(message.sender()))) {
      dropped.incrementAndGet();
      return false;
    }
    if (message.sender() == id) {
      failureDetector.heardSelf(message);
    } else {
      // The message vouches for its changes, so they come first.
      apply(message);
      if (failureDetector.heardPeer(message, timeline.now())) {
        greet();
      }
    }
    received.incrementAndGet();
    if (!inStep) {
      wake.run();
    }
    return true;
  }

  /** Asks for a message now, so that a node which does not know this one need not wait for it. */
  void greet() {
    greetingDue = true;
    wake.run();
  }

  void disconnected() {
    failureDetector.disconnected(timeline.now());
    wake.run();
  }

  /**
   * Steps out if there is doubt, and back in once there has been none for a tick, which gives the
   * other nodes time to answer a greeting.
   *
   * @return why the node has stepped out, if it just has
   */
  @Nullable String review() {
    long now = timeline.now();
    long stamp = timeline.stamp();
    String doubt = failureDetector.doubt(now);
    provenSince = doubt == null ? Math.min(provenSince, now) : UNPROVEN;
    if (inStep && doubt != null) {
      inStep = false;
      // All stop serving before the first is emptied, which for a large one takes seconds.
      caches.values().forEach(follower -> follower.setSuspended(true));
      resynchronizations.incrementAndGet();
      startAfresh(stamp);
      return doubt;
    }
    if (!inStep && doubt == null && now - provenSince >= timing.tick()) {
      if (resynchronizations.get() > 0) {
        resynchronizedAt = stamp;
      }
      startAfresh(stamp);
      caches.values().forEach(follower -> follower.setSuspended(false));
      inStep = true;
    }
    return null;
  }

  /** Returns the time at which the next message is due, as things stand. */
  long dueAt() {
    if (greetingDue) {
      return lastSentAt + timing.pace(1);
    }
    return lastSentAt
        + (outbox.isEmpty() ? timing.heartbeat() : timing.pace(failureDetector.size()));
  }

  byte @Nullable [] messageIfDue() {
    return timeline.now() >= dueAt() ? message(false) : null;
  }

  /** Returns the last message, after which the other nodes stop waiting for this one. */
  byte[] goodbye() {
    inStep = false;
    return message(true);
  }

  private byte[] message(boolean goodbye) {
    greetingDue = false;
    lastSentAt = timeline.now();
    sent.incrementAndGet();
    return outbox.drain(id, lastSentAt, goodbye).encode();
  }

  /** Records before it drops: a write in flight then either sees the record or is voided. */
  private void apply(Message message) {
    long stamp = timeline.stamp();
    message.replay(
        new Message.Changes() {
          @Override
          public void keyChanged(long cache, int keyHash) {
            recentChanges.record(RecentChanges.id(cache, keyHash), stamp);
            Follower follower = caches.get(cache);
            if (follower != null) {
              follower.drop(keyHash);
            }
          }

          @Override
          public void cleared(long cache) {
            recentChanges.record(RecentChanges.idOfClear(cache), stamp);
            Follower follower = caches.get(cache);
            if (follower != null) {
              follower.startAfresh(stamp);
            }
          }
        });
  }

  private void startAfresh(long stamp) {
    caches.values().forEach(follower -> follower.startAfresh(stamp));
  }
}
