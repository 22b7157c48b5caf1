package io.cuckooclock.internal.cluster;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * What one node tells the others: the changes that it has made since its last message. One with no
 * change is a heartbeat. docs/cluster-protocol.md gives the layout, which is fixed for version 1.
 *
 * <p>A message holds numbers of fixed width and nothing else, so decoding it allocates nothing that
 * its content could size, and names nothing that could be loaded.
 *
 * @param sender a random number that the node drew when it started
 * @param sentAt microseconds on the sender's own clock; the message vouches for all changes before
 * @param sequence how many changes the sender made before the first in this message
 * @param goodbye whether this is the sender's last message
 * @param changes as {@link #putChange} wrote them, from index 0 to the limit
 */
record Message(long sender, long sentAt, long sequence, boolean goodbye, ByteBuffer changes) {
  static final int MAX_CHANGES = 100_000;
  static final int CHANGE_BYTES = 1 + Long.BYTES + Integer.BYTES;

  /**
   * No cache, so release 0.1.0 ignores it. Its key's hash is the high half of the next change's
   * digest.
   */
  static final long HIGH_HALF = cacheId("\0high half");

  private static final int MAGIC = 0x434b434b; // "CKCK"
  private static final byte VERSION = 1;
  private static final byte GOODBYE = 1;
  private static final int HEADER_BYTES = Integer.BYTES + 2 + 3 * Long.BYTES;
  private static final int FRAME_BYTES = HEADER_BYTES + Integer.BYTES;
  private static final byte KEY = 1;
  private static final byte CLEAR = 2;

  /** Far above any real time or count, and low enough that sums of them cannot overflow. */
  private static final long MAX_NUMBER = 1L << 60;

  /** Takes changes, each to the cache with the given {@link #cacheId}. */
  interface Changes {
    void keyChanged(long cache, int keyHash);

    void cleared(long cache);
  }

  /** What stands for a cache's name: FNV-1a of 64 bits over its UTF-16 code units. */
  static long cacheId(String name) {
    long id = 0xcbf29ce484222325L;
    for (int i = 0; i < name.length(); i++) {
      id = (id ^ name.charAt(i)) * 0x100000001b3L;
    }
    return id;
  }

  static void putChange(ByteBuffer changes, boolean clear, long cache, int keyHash) {
    changes.put(clear ? CLEAR : KEY).putLong(cache).putInt(keyHash);
  }

  /** Returns null unless all of the bytes are one valid message of this version. */
  static @Nullable Message decode(byte[] bytes) {
    int length = bytes.length - FRAME_BYTES;
    if (length < 0 || length > MAX_CHANGES * CHANGE_BYTES || length % CHANGE_BYTES != 0) {
      return null;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (in.getInt() != MAGIC
        || in.get() != VERSION
        || in.getInt(HEADER_BYTES + length) != checksum(bytes)) {
      return null;
    }
    byte flags = in.get();
    Message message =
        new Message(
            in.getLong(),
            in.getLong(),
            in.getLong(),
            flags == GOODBYE,
            in.slice(HEADER_BYTES, length));
    return (flags & ~GOODBYE) == 0 && message.isValid() ? message : null;
  }

  byte[] encode() {
    byte[] bytes = new byte[FRAME_BYTES + changes.limit()];
    ByteBuffer.wrap(bytes)
        .putInt(MAGIC)
        .put(VERSION)
        .put(goodbye ? GOODBYE : 0)
        .putLong(sender)
        .putLong(sentAt)
        .putLong(sequence)
        .put(changes.duplicate())
        .putInt(checksum(bytes));
    return bytes;
  }

  /** The {@link #sequence} of the sender's next message. */
  long nextSequence() {
    return sequence + changes.limit() / CHANGE_BYTES;
  }

  void replay(Changes target) {
    for (int at = 0; at < changes.limit(); at += CHANGE_BYTES) {
      long cache = changes.getLong(at + 1);
      if (changes.get(at) == CLEAR) {
        target.cleared(cache);
      } else {
        target.keyChanged(cache, changes.getInt(at + 1 + Long.BYTES));
      }
    }
  }

  private boolean isValid() {
    for (int at = 0; at < changes.limit(); at += CHANGE_BYTES) {
      if (changes.get(at) != KEY && changes.get(at) != CLEAR) {
        return false;
      }
    }
    return sentAt >= 0 && sentAt < MAX_NUMBER && sequence >= 0 && sequence < MAX_NUMBER;
  }

  /** Covers all but the checksum's own place at the end. */
  private static int checksum(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, bytes.length - Integer.BYTES);
    return (int) crc.getValue();
  }
}
