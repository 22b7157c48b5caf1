package io.cuckooclock.internal.cluster;

import java.nio.ByteBuffer;

/**
 * The changes that wait for this node's next message. It holds as many as one message does. When it
 * is full it gives them up but still counts them, so the other nodes see a gap and start afresh.
 *
 * <p>A message after a goodbye would look like a gap, so each goodbye moves on to the next sender.
 */
final class Outbox implements Message.Changes {
  private static final int FIRST_BYTES = 64 * Message.CHANGE_BYTES;
  private static final int MAX_BYTES = Message.MAX_CHANGES * Message.CHANGE_BYTES;

  private final long firstSender;
  private final Runnable wakeSender;
  private volatile long sender;
  private volatile Runnable afterChange = () -> {};
  private ByteBuffer changes = ByteBuffer.allocate(FIRST_BYTES);

  /** How many changes came before the first in the buffer. */
  private long sequence;

  Outbox(long sender, Runnable wakeSender) {
    this.firstSender = sender;
    this.sender = sender;
    this.wakeSender = wakeSender;
  }

  /** Has every writer from now on run this, once its change is in the outbox. */
  void afterEachChange(Runnable action) {
    afterChange = action;
  }

  boolean hasSentAs(long id) {
    return Long.compareUnsigned(id - firstSender, sender - firstSender) <= 0;
  }

  @Override
  public void keyChanged(long cache, int keyHash) {
    added(add(false, cache, keyHash, 0));
  }

  /** As the other, with the digest's high half in a change of its own. */
  void digestChanged(long cache, long digest) {
    added(add(false, cache, (int) digest, KeyDigests.high(digest)));
  }

  @Override
  public void cleared(long cache) {
    added(add(true, cache, 0, 0));
  }

  synchronized boolean isEmpty() {
    return changes.position() == 0;
  }

  /** Takes all changes. The time must have been read before, so that it vouches for no other. */
  synchronized Message drain(long sentAt, boolean goodbye) {
    long from = sender;
    Message message = new Message(from, sentAt, sequence, goodbye, changes.flip());
    sender = goodbye ? from + 1 : from;
    sequence = goodbye ? 0 : message.nextSequence();
    changes = ByteBuffer.allocate(FIRST_BYTES);
    return message;
  }

  /** Forgets the changes that wait, but counts them. */
  synchronized void giveUp() {
    sequence += changes.position() / Message.CHANGE_BYTES;
    changes.clear();
  }

  private void added(boolean first) {
    if (first) {
      wakeSender.run();
    }
    afterChange.run();
  }

  /** Returns whether the change is the first to wait. A high half of 0 is left out. */
  private synchronized boolean add(boolean clear, long cache, int keyHash, int highHalf) {
    int bytes = (highHalf == 0 ? 1 : 2) * Message.CHANGE_BYTES;
    if (changes.position() + bytes > MAX_BYTES) {
      giveUp();
    } else if (changes.remaining() < bytes) {
      changes =
          ByteBuffer.allocate(Math.min(4 * changes.capacity(), MAX_BYTES)).put(changes.flip());
    }
    if (highHalf != 0) {
      Message.putChange(changes, false, Message.HIGH_HALF, highHalf);
    }
    Message.putChange(changes, clear, cache, keyHash);
    return changes.position() == bytes;
  }
}
