package io.cuckooclock.internal.cluster;

import java.nio.ByteBuffer;

/**
 * The changes that wait for this node's next message. It holds as many as one message does. When it
 * is full it gives them up but still counts them, so the other nodes see a gap and start afresh.
 */
final class Outbox implements Message.Changes {
  private static final int FIRST_BYTES = 64 * Message.CHANGE_BYTES;
  private static final int MAX_BYTES = Message.MAX_CHANGES * Message.CHANGE_BYTES;

  private final Runnable wakeSender;
  private ByteBuffer changes = ByteBuffer.allocate(FIRST_BYTES);

  /** How many changes came before the first in the buffer. */
  private long sequence;

  Outbox(Runnable wakeSender) {
    this.wakeSender = wakeSender;
  }

  @Override
  public void keyChanged(long cache, int keyHash) {
    if (add(false, cache, keyHash)) {
      wakeSender.run();
    }
  }

  @Override
  public void cleared(long cache) {
    if (add(true, cache, 0)) {
      wakeSender.run();
    }
  }

  synchronized boolean isEmpty() {
    return changes.position() == 0;
  }

  /** Takes all changes. The time must have been read before, so that it vouches for no other. */
  synchronized Message drain(long sender, long sentAt, boolean goodbye) {
    Message message = new Message(sender, sentAt, sequence, goodbye, changes.flip());
    sequence = message.nextSequence();
    changes = ByteBuffer.allocate(FIRST_BYTES);
    return message;
  }

  /** Returns whether the change is the first to wait. */
  private synchronized boolean add(boolean clear, long cache, int keyHash) {
    if (changes.position() == MAX_BYTES) {
      sequence += Message.MAX_CHANGES;
      changes.clear();
    } else if (!changes.hasRemaining()) {
      changes =
          ByteBuffer.allocate(Math.min(4 * changes.capacity(), MAX_BYTES)).put(changes.flip());
    }
    Message.putChange(changes, clear, cache, keyHash);
    return changes.position() == Message.CHANGE_BYTES;
  }
}
