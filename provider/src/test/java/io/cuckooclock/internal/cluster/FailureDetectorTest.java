package io.cuckooclock.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class FailureDetectorTest {
  private static final long MILLI = 1000;
  private static final long PEER = 7;

  /** The peer started an hour before this node. */
  private static final long PEER_CLOCK = 3_600_000 * MILLI;

  private final FailureDetector failureDetector =
      new FailureDetector(new Timing(2000 * MILLI, 2000 * MILLI, 10_000 * MILLI));

  @Test
  void needsItsOwnHeartbeatBack() {
    assertThat(reasonAt(0)).contains("does not return");
    assertThat(doubtAt(100)).isNull();
    assertThat(reasonAt(1600 * MILLI)).isNull();
    assertThat(reasonAt(1601 * MILLI)).contains("does not return");
  }

  @Test
  void anEchoFromBeforeALostConnectionProvesNothing() {
    failureDetector.disconnected(200 * MILLI);
    assertThat(reasonAt(200 * MILLI)).contains("lost");
    failureDetector.heardSelf(heartbeat(0, 100 * MILLI, 0, false));
    assertThat(reasonAt(300 * MILLI)).isNotNull();
  }

  @Test
  void aGapIsReportedOnce() {
    hearPeer(0, 0, 0);
    hearPeer(500, 500, 3);
    assertThat(doubtAt(500)).contains("did not arrive");
    assertThat(doubtAt(500)).isNull();
  }

  @Test
  void aNewPeerIsAGapOnlyIfItHasMadeChanges() {
    hearPeer(0, 0, 0);
    assertThat(doubtAt(0)).isNull();
    failureDetector.heardPeer(heartbeat(PEER + 1, 0, 1, false), 0);
    assertThat(doubtAt(0)).contains("did not arrive");
  }

  @Test
  void aSilentPeerIsWaitedForAndThenForgotten() {
    hearPeer(0, 0, 0);
    assertThat(doubtAt(1500)).isNull();
    assertThat(doubtAt(1501)).contains("silent");
    assertThat(doubtAt(10_500)).startsWith("silence").contains("silent");
    assertThat(doubtAt(10_501)).startsWith("loss").contains("dead");
    assertThat(doubtAt(10_501)).isNull();
  }

  @Test
  void silenceDoesNotCountTowardsForgettingWhileThisNodeIsDeaf() {
    hearPeer(0, 0, 0);
    assertThat(reasonAt(60_000 * MILLI)).contains("does not return");
    assertThat(doubtAt(70_000)).contains("silent");
    assertThat(doubtAt(71_000)).contains("dead");
    assertThat(doubtAt(71_000)).isNull();
  }

  @Test
  void aPeerThatSaysGoodbyeIsNotWaitedFor() {
    hearPeer(0, 0, 0);
    failureDetector.heardPeer(heartbeat(PEER, PEER_CLOCK, 0, true), 0);
    assertThat(doubtAt(5000)).isNull();
  }

  @Test
  void aSteadyStreamOfOldMessagesCountsAsSilence() {
    for (long sent = 0; sent <= 1000; sent += 500) {
      hearPeer(sent, 2 * sent, 0);
      assertThat(doubtAt(2 * sent)).isNull();
    }
    hearPeer(1500, 3000, 0);
    assertThat(doubtAt(3100)).contains("silent");
  }

  @Test
  void aSlowClockDoesNotLookLikeAGrowingDelay() {
    for (long now = 0; now < 86_400_000; now += 500) {
      hearPeer(now - now / 2000, now, 0);
    }
    assertThat(doubtAt(86_400_000)).isNull();
  }

  @Test
  void aClockThatHasStoodStillIsLearntAnew() {
    hearPeer(0, 0, 0);
    for (long now = 5500; now <= 15_500; now += 500) {
      hearPeer(now - 5000, now, 0);
      assertThat(doubtAt(now)).contains("silent");
    }
    hearPeer(11_000, 16_000, 0);
    assertThat(doubtAt(17_500)).isNull();
  }

  @Test
  void aLatePeerThatKeepsHangingUpStaysInDoubt() {
    hearPeer(0, 0, 0);
    for (long now = 5500; now <= 60_000; now += now % 4000 == 0 ? 2000 : 500) {
      hearPeer(now - 5000, now, 0);
      assertThat(doubtAt(now)).contains("silent");
    }
  }

  @Test
  void keepsALimitedNumberOfPeers() {
    for (int peer = 0; peer < FailureDetector.MAX_PEERS; peer++) {
      failureDetector.heardPeer(heartbeat(peer, 0, 0, false), 0);
    }
    assertThat(failureDetector.hasRoomFor(PEER)).isTrue();
    assertThat(failureDetector.hasRoomFor(-1)).isFalse();
  }

  private void hearPeer(long sentMillis, long nowMillis, long sequence) {
    failureDetector.heardPeer(
        heartbeat(PEER, PEER_CLOCK + sentMillis * MILLI, sequence, false), nowMillis * MILLI);
  }

  /** The doubt at a time when this node has just heard itself. */
  private String doubtAt(long millis) {
    failureDetector.heardSelf(heartbeat(0, millis * MILLI, 0, false));
    return reasonAt(millis * MILLI);
  }

  private String reasonAt(long micros) {
    FailureDetector.Doubt doubt = failureDetector.doubt(micros);
    return doubt == null ? null : (doubt.loss() ? "loss: " : "silence: ") + doubt.reason();
  }

  private static Message heartbeat(long sender, long sentAt, long sequence, boolean goodbye) {
    return new Message(sender, sentAt, sequence, goodbye, ByteBuffer.allocate(0));
  }
}
