package io.cuckooclock.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cuckooclock.internal.eviction.HeapSizes;
import io.cuckooclock.internal.manager.LayoutSizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  private static final HeapSizes SIZES = LayoutSizes.INSTANCE;

  private final AtomicLong bytes = new AtomicLong();
  private final Table<Object, String> table =
      new Table<>(EntryKind.ETERNAL, SIZES, bytes::addAndGet);

  /** A key whose hash code is given, and can be made to throw. */
  private static final class Key {
    final int hash;
    final int id;
    boolean broken;

    Key(int id, int hash) {
      this.id = id;
      this.hash = hash;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key && key.id == id && key.hash == hash && key.broken == broken;
    }

    @Override
    public int hashCode() {
      if (broken) {
        throw new IllegalStateException("broken key");
      }
      return hash;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 100, Integer.MAX_VALUE})
  void agreesWithAMapWhileGrowingAndShrinking(int distinctHashes) {
    var random = new Random(distinctHashes);
    int keys = distinctHashes < 100 ? 200 : 3000;
    Map<Key, Entry<Object, String>> model = new HashMap<>();
    for (int step = 0; step < 10 * keys; step++) {
      int id = random.nextInt(keys);
      Key key = new Key(id, new Random(id % distinctHashes).nextInt());
      assertThat(find(key)).isSameAs(model.get(key));
      boolean filling = step / (3 * keys) % 2 == 0;
      if (filling && !model.containsKey(key)) {
        model.put(key, add(key));
        assertThat(table.tryAdd(key, Table.hash(key))).isNull();
      } else if (!filling && model.containsKey(key)) {
        remove(model.remove(key));
      }
      if (step % keys == 0) {
        assertThat(entries()).hasSize(model.size());
        assertThat(new HashSet<>(entries())).isEqualTo(new HashSet<>(model.values()));
      }
    }
    model.values().forEach(this::remove);
    assertThat(entries()).isEmpty();
    assertThat(bytes).hasValue(0);
  }

  @Test
  void bucketsFollowTheEntriesUpAndDown() {
    long reference = SIZES.array(Object.class, 2000) / 2000;
    List<Entry<Object, String>> added = IntStream.range(0, 50_000).mapToObj(this::add).toList();
    assertThat(bytes.get()).isBetween(66_000 * reference, 101_000 * reference);

    added.subList(5_000, added.size()).forEach(this::remove);
    assertThat(bytes.get()).isBetween(7_500 * reference, 20_500 * reference);
  }

  @Test
  void anIteratorSeesEachLastingEntryOnceWhateverResizes() {
    var random = new Random(1);
    IntStream.range(0, 500).forEach(this::add);
    List<Entry<Object, String>> passing = new ArrayList<>();
    List<Object> seen = new ArrayList<>();
    Iterator<Entry<Object, String>> iterator = table.iterator();
    while (iterator.hasNext()) {
      Object key = iterator.next().key;
      if (key instanceof Integer && seen.add(key) && seen.size() % 10 == 0) {
        if (passing.isEmpty()) {
          random.longs(3000).forEach(other -> passing.add(add(other)));
        } else {
          passing.forEach(this::remove);
          passing.clear();
        }
      }
    }
    assertThat(seen).hasSize(500).doesNotHaveDuplicates();
    assertThatThrownBy(iterator::next).isInstanceOf(NoSuchElementException.class);
  }

  @Test
  void aReaderNeverMissesALastingKeyDuringResizes() {
    IntStream.range(0, 200).forEach(this::add);
    var resizing =
        CompletableFuture.runAsync(
            () -> {
              for (int round = 0; round < 40; round++) {
                IntStream.range(200, 5000).mapToObj(this::add).toList().forEach(this::remove);
              }
            });
    int misses = 0;
    for (int key = 0; !resizing.isDone(); key = (key + 1) % 200) {
      misses += find(key) == null ? 1 : 0;
    }
    resizing.join();
    assertThat(misses).isZero();
  }

  @Test
  void findsAllEntriesOfOneHashInChainAndOverflow() {
    Set<Entry<Object, String>> colliding = new HashSet<>();
    for (int id = 0; id < 40; id++) {
      colliding.add(add(new Key(id, 42)));
    }
    IntStream.range(43, 2000).forEach(this::add);

    assertThat(table.withHashCode(42, key -> true)).containsExactlyInAnyOrderElementsOf(colliding);
    assertThat(table.withHashCode(41, key -> true)).isEmpty();
    assertThat(table.withHashCode(42, new Key(39, 42)::equals)).hasSize(1);
  }

  @Test
  void findingOneHashLooksAtNoOtherKeyOfTheOverflow() {
    for (int id = 0; id < 20_000; id++) {
      add(new Key(id, id % 500));
    }
    List<Object> seen = new ArrayList<>();

    assertThat(table.withHashCode(42, seen::add)).hasSize(40);
    assertThat(seen).hasSize(40);
  }

  @Test
  void rangesOfHashesHoldEachEntryOnce() {
    List<Entry<Object, String>> added = new ArrayList<>();
    for (int id = 0; id < 2000; id++) {
      added.add(add(new Key(id, id < 100 ? 42 : id)));
    }
    List<Entry<Object, String>> found = new ArrayList<>();

    for (long at = 0; at < Table.HASHES; ) {
      at = table.collect(at, Math.min(Table.HASHES, at + 7_654_321), 3, found);
    }

    assertThat(found).hasSameSizeAs(added);
    assertThat(new HashSet<>(found)).isEqualTo(new HashSet<>(added));
  }

  @Test
  void keysThatShareAHashCodeWithAnIdStayApart() {
    List<Object> keys = List.of(97L, 97, 97L << 32, -98L, "a", (short) 97);
    for (int first = 0; first < keys.size(); first++) {
      var fresh = new Table<Object, String>(EntryKind.ETERNAL, SIZES, change -> {});
      int hash = Table.mix(97);
      for (int i = 0; i < keys.size(); i++) {
        Object key = keys.get((first + i) % keys.size());
        assertThat(key.hashCode()).isEqualTo(97);
        assertThat(fresh.find(key, hash)).isNull();
        assertThat(fresh.tryAdd(key, hash)).isSameAs(fresh.find(key, hash));
      }
      keys.forEach(key -> assertThat(fresh.find(key, hash).key).isEqualTo(key));
    }
  }

  @Test
  void overflowEntriesAreCharged() {
    IntStream.range(0, 16).forEach(id -> add(new Key(id, 42)));
    add(new Key(16, 42));
    long before = bytes.get();
    add(new Key(17, 42));
    assertThat(bytes.get() - before).isGreaterThanOrEqualTo(64);
  }

  @Test
  void anOverflowKeyThatBreaksAfterItsPutStillLeaves() {
    List<Entry<Object, String>> added =
        IntStream.range(0, 30).mapToObj(id -> add(new Key(id, 42))).toList();
    Key broken = (Key) added.get(20).key;
    broken.broken = true;
    remove(added.get(20));
    broken.broken = false;

    assertThat(find(broken)).isNull();
    added.subList(21, 29).forEach(this::remove);
    assertThat(find(new Key(29, 42))).isSameAs(added.get(29));
    assertThat(entries()).doesNotContain(added.get(20)).hasSize(21);
    assertThat(add(broken)).isSameAs(find(broken));
  }

  @Test
  void anEntryIs48BytesAnd64WithADeadline() {
    assumeCompressedReferences();
    assertThat(SIZES.instance(Entry.class)).isEqualTo(48);
    assertThat(SIZES.instance(TimedEntry.class)).isEqualTo(64);
  }

  @Test
  void anEmptyTableIsChargedAboutAKilobyte() {
    assumeCompressedReferences();
    assertThat(Table.emptyBytes(SIZES)).isEqualTo(32 + 2 * 144 + 32 * 32);
  }

  private static void assumeCompressedReferences() {
    assumeTrue(SIZES.array(Object.class, 1000) < 5000);
  }

  private Entry<Object, String> find(Object key) {
    return table.find(key, Table.hash(key));
  }

  private Entry<Object, String> add(Object key) {
    Entry<Object, String> entry = table.tryAdd(key, Table.hash(key));
    entry.setValue("value");
    assertThat(entry.release()).isNull();
    return entry;
  }

  private void remove(Entry<Object, String> entry) {
    assertThat(entry.tryClaim()).isTrue();
    table.remove(entry);
    assertThat(entry.value()).isNull();
  }

  private List<Entry<Object, String>> entries() {
    List<Entry<Object, String>> all = new ArrayList<>();
    table.forEach(all::add);
    return all;
  }
}
