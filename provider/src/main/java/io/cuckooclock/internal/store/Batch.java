package io.cuckooclock.internal.store;

import io.cuckooclock.internal.support.Failures;
import io.cuckooclock.internal.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The writes of a bulk call that holds all its keys while it calls the loader or the writer once.
 *
 * <p>Keys are claimed in hash order, and those with equal hashes all or none, so two batches never
 * wait for each other in a cycle.
 */
public final class Batch<K, V> implements AutoCloseable {
  /** A caller's key, and the write that owns it. */
  public record Part<K, V>(K key, Write<K, V> write) {}

  private record Wanted<K>(K key, int hash, int position) {}

  private final Store<K, V> store;
  private final Origin origin;
  private final List<Write<K, V>> claimed = new ArrayList<>();
  private @Nullable Throwable failure;

  public Batch(Store<K, V> store, Origin origin) {
    this.store = store;
    this.origin = origin;
  }

  /** Claims the distinct keys, and returns their writes in the order given. */
  public List<Part<K, V>> claim(Collection<K> keys) {
    List<Wanted<K>> wanted = new ArrayList<>(keys.size());
    for (K key : keys) {
      wanted.add(new Wanted<>(key, Table.hash(key), wanted.size()));
    }
    wanted.sort(Comparator.comparingInt(Wanted::hash));
    for (int from = 0, to = 0; from < wanted.size(); from = to) {
      while (to < wanted.size() && wanted.get(to).hash == wanted.get(from).hash) {
        to++;
      }
      claimTogether(wanted.subList(from, to));
    }
    int[] rank = new int[wanted.size()];
    for (int i = 0; i < rank.length; i++) {
      rank[wanted.get(i).position] = i;
    }
    List<Part<K, V>> parts = new ArrayList<>(rank.length);
    for (int i : rank) {
      parts.add(new Part<>(wanted.get(i).key, claimed.get(i)));
    }
    return parts;
  }

  /** Runs a step whose failure must not stop the others; it is thrown on closing. */
  public boolean attempt(Runnable step) {
    try {
      step.run();
      return true;
    } catch (RuntimeException | Error e) {
      failure = Failures.merge(failure, e);
      return false;
    }
  }

  @Override
  public void close() {
    releaseFrom(0);
    store.writeContext().afterWriting();
    Failures.rethrow(failure);
  }

  private void claimTogether(List<Wanted<K>> equalHashes) {
    int start = claimed.size();
    while (claimed.size() - start < equalHashes.size()) {
      Wanted<K> next = equalHashes.get(claimed.size() - start);
      Write<K, V> write = Write.tryClaim(store.writeContext(), next.key, next.hash, origin);
      if (write != null) {
        claimed.add(write);
      } else {
        releaseFrom(start);
        store.awaitRelease(next.key, next.hash);
      }
    }
  }

  private void releaseFrom(int start) {
    while (claimed.size() > start) {
      Write<K, V> write = claimed.remove(claimed.size() - 1);
      attempt(write::release);
      failure = Failures.merge(failure, write.failure());
    }
  }
}
