package io.cuckooclock.internal.cluster;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import io.cuckooclock.internal.cluster.FailureDetector.Doubt;
import io.cuckooclock.internal.settings.InvalidationSettings;
import io.cuckooclock.internal.settings.Text;
import io.cuckooclock.internal.support.Log;
import io.cuckooclock.transport.Transport;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The thread between a {@link InvalidationProtocol} and its link: it connects, reviews every tick,
 * and publishes what is due. It blocks only to connect, and by then the protocol is in doubt.
 */
final class ConnectionLoop implements Transport.Receiver {
  /** In microseconds. However tight the bound, a connection gets this long to return a message. */
  private static final long LEAST_PATIENCE = 1_000_000;

  private static final long LONGEST_RETRY_PAUSE = 500_000;

  /** The longest that an application's start waits for a server which neither answers nor fails. */
  private static final long START_SECONDS = 10;

  /** In microseconds. The longest that a JVM's end waits for a server which has gone mute. */
  private static final long LONGEST_FLUSH = 5_000_000;

  private final InvalidationSettings settings;
  private final InvalidationProtocol protocol;
  private final Transport.Link link;
  private final Thread thread;
  private final CountDownLatch settled = new CountDownLatch(1);
  private final AtomicReference<@Nullable String> loss = new AtomicReference<>();
  private final AtomicBoolean warnedOfGarbage = new AtomicBoolean();
  private volatile boolean closed;

  /** When a flush last gave up. No other waits until the server has answered again. */
  private volatile long mutedAt = Long.MIN_VALUE;

  // These are written by the thread alone.
  private volatile boolean connected;

  /** Since when the thread has run without a pause, on this connection. */
  private long listeningSince;

  private long steppedAt;
  private long nextAttemptAt;
  private @Nullable String reported;

  ConnectionLoop(
      InvalidationSettings settings,
      Function<Runnable, InvalidationProtocol> newProtocol,
      Function<Transport.Receiver, Transport.Link> newLink,
      ThreadFactory threads) {
    this.settings = settings;
    this.thread = threads.newThread(this::run);
    this.protocol = newProtocol.apply(() -> LockSupport.unpark(thread));
    this.link = newLink.apply(this);
  }

  InvalidationProtocol protocol() {
    return protocol;
  }

  /** Starts, and waits until the node is in step or has failed to connect once. */
  void start() {
    thread.start();
    try {
      if (!settled.await(START_SECONDS, TimeUnit.SECONDS)) {
        Log.warn("Not yet in step on " + settings + ", so " + conduct() + " for now.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Says goodbye as the JVM ends, but goes on working, as other shutdown hooks may still use the
   * caches. The JVM halts when the last of those returns, so each change now waits until it is out.
   */
  void leave() {
    protocol.leave();
    protocol.outbox.afterEachChange(this::flush);
    flush();
  }

  /** Sends what is left with a goodbye, and ends the thread and the link. */
  synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    Threads.interruptAndJoin(thread);
    // An interrupted caller must still say goodbye, or the other nodes would wait for this one.
    boolean interrupted = Thread.interrupted();
    try (link) {
      byte[] goodbye = protocol.goodbye();
      if (connected) {
        link.publish(goodbye);
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void received(byte[] message) {
    try {
      if (!protocol.receive(message) && !warnedOfGarbage.getAndSet(true)) {
        Log.warn(
            "Dropped a malformed, oversized or foreign message on "
                + settings
                + "; further ones are only counted. If another program uses the channel, set"
                + " cuckooclock.invalidation.channel.");
      }
    } catch (RuntimeException | Error e) {
      // The message may be half applied, and the transport's thread must go on.
      lost(e.toString());
    }
  }

  @Override
  public void lost(String reason) {
    loss.set(reason);
    protocol.disconnected();
  }

  private void run() {
    while (!closed) {
      long pause = protocol.timing.tick();
      try {
        pause = Math.min(pause, step());
      } catch (IOException e) {
        disconnect(String.valueOf(e.getMessage()));
      } catch (InterruptedException e) {
        // Only close() has a reason to, and the loop's condition tells.
      } catch (RuntimeException | Error e) {
        // Without this thread a node would trust its caches for ever, so it survives all it can.
        loss.set(e.toString());
      }
      Thread.interrupted();
      if (!closed) {
        LockSupport.parkNanos(this, MICROSECONDS.toNanos(pause));
      }
    }
  }

  /** Returns how soon there is more to do. */
  private long step() throws IOException, InterruptedException {
    long now = protocol.timeline.now();
    long patience = Math.max(protocol.timing.bound(), LEAST_PATIENCE);
    if (now - steppedAt > patience / 2) {
      // This JVM has stood still, which says nothing against the connection.
      listeningSince = now;
    }
    steppedAt = now;
    String reason = loss.getAndSet(null);
    if (reason != null) {
      disconnect(reason);
    } else if (connected && now - Math.max(listeningSince, protocol.echoedAt()) > patience) {
      disconnect("no message has come back for " + MICROSECONDS.toMillis(patience) + "ms");
    }
    review();
    if (!connected) {
      return now < nextAttemptAt ? nextAttemptAt - now : connect(now);
    }
    byte[] message = protocol.messageIfDue();
    if (message != null) {
      link.publish(message);
    }
    return protocol.dueAt() - protocol.timeline.now();
  }

  private void review() {
    boolean wasInStep = protocol.isInStep();
    Doubt doubt = protocol.review();
    if (doubt != null) {
      Log.warn("Out of step with the other nodes, so " + conduct() + ": " + doubt.reason() + ".");
    } else if (!wasInStep && protocol.isInStep()) {
      if (settled.getCount() == 0) {
        Log.get().log(Level.INFO, "In step with the other nodes, so caching.");
      }
      reported = null;
      settled.countDown();
    }
  }

  /** What this node does while it doubts. */
  private String conduct() {
    return protocol.timing.degrades()
        ? "serving entries up to "
            + MICROSECONDS.toMillis(protocol.timing.failureBound())
            + "ms stale"
        : "serving misses";
  }

  /** Waits until the server has all changes so far, unless it is gone or mute. */
  private void flush() {
    long start = protocol.timeline.now();
    boolean interrupted = Thread.interrupted();
    boolean echoed = false;
    while (!echoed && connected && !closed && protocol.echoedAt() > mutedAt) {
      if (protocol.timeline.now() - start > LONGEST_FLUSH) {
        mutedAt = protocol.timeline.now();
        break;
      }
      protocol.greet();
      try {
        echoed = protocol.awaitEcho(start, protocol.timing.tick());
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private long connect(long now) throws IOException, InterruptedException {
    nextAttemptAt = now + Math.min(protocol.timing.heartbeat(), LONGEST_RETRY_PAUSE);
    link.connect();
    connected = true;
    listeningSince = protocol.timeline.now();
    protocol.greet();
    return 0;
  }

  /** Logs a reason once for as long as it lasts. */
  private void disconnect(String reason) {
    connected = false;
    protocol.disconnected();
    if (!closed && !reason.equals(reported)) {
      reported = reason;
      Log.warn(
          "No connection to "
              + settings
              + ": "
              + Text.quote(reason)
              + ". This node is "
              + conduct()
              + ", and keeps trying.");
    }
    settled.countDown();
  }
}
