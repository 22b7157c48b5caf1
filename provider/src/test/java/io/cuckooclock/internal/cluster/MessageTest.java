package io.cuckooclock.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class MessageTest {
  private static final long BOOKS = Message.cacheId("books");

  @Test
  void readsAndWritesTheStoredSampleOfVersion1() throws IOException {
    Message message = Message.decode(sample());

    assertThat(message.sender()).isEqualTo(0x0123456789abcdefL);
    assertThat(message.sentAt()).isEqualTo(5_000_000);
    assertThat(message.sequence()).isEqualTo(7);
    assertThat(message.goodbye()).isTrue();
    assertThat(changesOf(message))
        .containsExactly(BOOKS + " key 42", Message.cacheId("prices") + " clear");

    Outbox outbox = new Outbox(0x0123456789abcdefL, () -> {});
    for (int i = 0; i < 7; i++) {
      outbox.cleared(BOOKS);
    }
    outbox.drain(0, false);
    outbox.keyChanged(BOOKS, 42);
    outbox.cleared(Message.cacheId("prices"));
    assertThat(outbox.drain(5_000_000, true).encode()).isEqualTo(sample());
  }

  @Test
  void refusesEveryTruncationAndEveryFlippedBit() throws IOException {
    byte[] sample = sample();
    for (int length = 0; length < sample.length; length++) {
      assertThat(Message.decode(Arrays.copyOf(sample, length))).isNull();
    }
    for (int bit = 0; bit < 8 * sample.length; bit++) {
      byte[] damaged = sample.clone();
      damaged[bit / 8] ^= (byte) (1 << (bit % 8));
      assertThat(Message.decode(damaged)).isNull();
    }
  }

  @Test
  void refusesAnotherVersionFlagOrKindAndNegativeNumbersDespiteAGoodChecksum() throws IOException {
    for (int index : new int[] {0, 4, 5, 14, 22, 30, 43}) {
      byte[] foreign = sample();
      foreign[index] = (byte) 0x80;
      assertThat(Message.decode(sealed(foreign))).as("byte %d", index).isNull();
    }
  }

  @Test
  void aFullOutboxMakesTheLargestMessageAndThenAGap() {
    Outbox outbox = new Outbox(1, () -> {});
    for (int i = 0; i < Message.MAX_CHANGES; i++) {
      outbox.keyChanged(BOOKS, i);
    }
    byte[] largest = outbox.drain(0, false).encode();
    assertThat(changesOf(Message.decode(largest))).hasSize(Message.MAX_CHANGES);

    byte[] oversized = Arrays.copyOf(largest, largest.length + Message.CHANGE_BYTES);
    oversized[largest.length - Integer.BYTES] = 1;
    assertThat(Message.decode(sealed(oversized))).isNull();

    for (int i = 0; i <= Message.MAX_CHANGES; i++) {
      outbox.keyChanged(BOOKS, i);
    }
    Message afterGap = outbox.drain(0, false);
    assertThat(afterGap.sequence()).isEqualTo(2L * Message.MAX_CHANGES);
    assertThat(changesOf(afterGap)).containsExactly(BOOKS + " key " + Message.MAX_CHANGES);
  }

  @Test
  void survivesRandomDamage() throws IOException {
    Random random = new Random(1);
    byte[] sample = sample();
    for (int run = 0; run < 20_000; run++) {
      byte[] damaged = Arrays.copyOf(sample, random.nextInt(4) == 0 ? random.nextInt(99) : 60);
      for (int hits = random.nextInt(4); hits > 0 && damaged.length > 0; hits--) {
        damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
      }
      acceptsOnlyWhatItWouldWrite(damaged);
    }
  }

  /** Sealing lets damage past the checksum. */
  static void acceptsOnlyWhatItWouldWrite(byte[] input) {
    for (byte[] bytes : List.of(input, sealed(input))) {
      Message message = Message.decode(bytes);
      if (message != null) {
        assertThat(message.encode()).isEqualTo(bytes);
        assertThat(message.sequence() + changesOf(message).size())
            .isEqualTo(message.nextSequence())
            .isNotNegative();
      }
    }
  }

  private static byte[] sealed(byte[] bytes) {
    byte[] sealed = bytes.clone();
    int end = bytes.length - Integer.BYTES;
    if (end >= 0) {
      CRC32C crc = new CRC32C();
      crc.update(bytes, 0, end);
      ByteBuffer.wrap(sealed).putInt(end, (int) crc.getValue());
    }
    return sealed;
  }

  private static List<String> changesOf(Message message) {
    List<String> changes = new ArrayList<>();
    message.replay(
        new Message.Changes() {
          @Override
          public void keyChanged(long cache, int keyHash) {
            changes.add(cache + " key " + keyHash);
          }

          @Override
          public void cleared(long cache) {
            changes.add(cache + " clear");
          }
        });
    return changes;
  }

  static byte[] sample() throws IOException {
    try (InputStream in = MessageTest.class.getResourceAsStream("message-v1.hex")) {
      String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return HexFormat.of().parseHex(text.replaceAll("#.*|\\s", ""));
    }
  }
}
