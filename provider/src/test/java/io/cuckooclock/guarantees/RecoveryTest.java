package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.SharedBudget.request;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;

/**
 * Whatever has filled a shared budget, working sets that fit in half of it soon hit. {@code
 * -Drecovery.sets=1000} draws more sets of caches.
 */
class RecoveryTest extends Fixture {
  private static final int SETS = Integer.getInteger("recovery.sets", 40);
  private static final int MOST_PASSES = 30;
  private static final int BOOKKEEPING = 64;

  @Test
  void everyCacheSoonHits() {
    int[] passes = passesNeeded(false);

    assertThat(recovered(passes)).isGreaterThanOrEqualTo(0.995);
    assertThat(passes[SETS / 2]).isLessThanOrEqualTo(5);
  }

  @Test
  void mostDoBesideAScan() {
    assertThat(recovered(passesNeeded(true))).isGreaterThanOrEqualTo(0.75);
  }

  @Test
  void pagesDisplaceSmallRowsThatAreNeverRead() {
    try (var budget = new SharedBudget(32 << 20)) {
      var rows = budget.create("rows");
      var pages = budget.create("pages");
      IntStream.range(0, 200_000).forEach(key -> rows.put(key, 200));
      var random = new SplittableRandom(1);
      LongSupplier hits =
          () ->
              IntStream.range(0, 40_000)
                  .filter(unused -> request(pages, random.nextInt(200), 20_480))
                  .count();

      assertThat(hits.getAsLong()).isGreaterThan(40_000 * 97 / 100);
      assertThat(hits.getAsLong()).isEqualTo(40_000);
    }
  }

  private static int[] passesNeeded(boolean scan) {
    int[] passes =
        IntStream.range(0, SETS)
            .map(seed -> new Caches(seed).passesNeeded(scan))
            .sorted()
            .toArray();
    System.out.printf(
        "%.1f%% of %d sets recover%s, the median in %d passes%n",
        100 * recovered(passes), SETS, scan ? " beside a scan" : "", passes[SETS / 2]);
    return passes;
  }

  private static double recovered(int[] passes) {
    return IntStream.of(passes).filter(needed -> needed <= MOST_PASSES).count() / (double) SETS;
  }

  /** 2 to 20 caches in 1 to 8 MB, each with one size of value from 50 bytes to a tenth of that. */
  private static final class Caches {
    private record Request(int cache, int key) {}

    private static final int SCANNED = -1;

    private final Random random;
    private final int limit;
    private final int[] sizes;
    private final List<Cache<Integer, Integer>> caches = new ArrayList<>();
    private int unusedKey = 1_000_000;

    Caches(int seed) {
      random = new Random(new SplittableRandom(seed).nextLong());
      limit = random.nextInt(1 << 20, 8 << 20);
      double largest = limit / 10.0 - BOOKKEEPING;
      sizes =
          random
              .doubles(random.nextInt(2, 21))
              .mapToInt(share -> (int) (50 * Math.pow(largest / 50, share)))
              .toArray();
    }

    /** The passes over the working sets until each hits 95% of one. */
    int passesNeeded(boolean scan) {
      try (var budget = new SharedBudget(limit)) {
        IntStream.range(0, sizes.length).forEach(i -> caches.add(budget.create("cache" + i)));
        fill(random.nextDouble(1, 1.5));
        IntStream.range(0, random.nextInt(1, 6))
            .forEach(unused -> fill(random.nextDouble(0.3, 1.5)));
        List<Request> pass = workingSets();
        if (scan) {
          int scanning = random.nextInt(sizes.length);
          pass.addAll(Collections.nCopies(keysIn(scanning, 0.25), new Request(scanning, SCANNED)));
        }
        boolean shuffled = random.nextBoolean();
        int passes = 0;
        do {
          if (shuffled) {
            Collections.shuffle(pass, random);
          }
        } while (++passes <= MOST_PASSES && !everyCacheHits(pass));
        return passes;
      }
    }

    /** One cache writes dead entries, or reads a hot set, a scan or a loop. */
    private void fill(double shareOfLimit) {
      int cache = random.nextInt(sizes.length);
      int keys = keysIn(cache, shareOfLimit);
      int first = unusedKey;
      unusedKey += 2 * keys;
      IntConsumer read = key -> request(caches.get(cache), first + key, sizes[cache]);
      switch (random.nextInt(4)) {
        case 0 ->
            IntStream.range(0, keys)
                .forEach(key -> caches.get(cache).put(first + key, sizes[cache]));
        case 1 -> random.ints(5L * keys, 0, keys).forEach(read);
        case 2 -> IntStream.range(0, 2 * keys).forEach(read);
        default -> IntStream.range(0, 4 * keys).map(request -> request % keys).forEach(read);
      }
    }

    /** Divides half of the budget among the caches at random. */
    private List<Request> workingSets() {
      double[] shares = random.doubles(sizes.length).toArray();
      double sum = DoubleStream.of(shares).sum();
      List<Request> requests = new ArrayList<>();
      long room = limit / 2;
      for (int cache = 0; cache < sizes.length; cache++) {
        int weight = sizes[cache] + BOOKKEEPING;
        for (int key = 0; key < keysIn(cache, shares[cache] / sum / 2) && weight <= room; key++) {
          requests.add(new Request(cache, key));
          room -= weight;
        }
      }
      return requests;
    }

    private boolean everyCacheHits(List<Request> pass) {
      int[] reads = new int[sizes.length];
      int[] hits = new int[sizes.length];
      for (Request next : pass) {
        boolean hit =
            request(
                caches.get(next.cache),
                next.key == SCANNED ? unusedKey++ : next.key,
                sizes[next.cache]);
        reads[next.cache] += next.key == SCANNED ? 0 : 1;
        hits[next.cache] += hit ? 1 : 0;
      }
      return IntStream.range(0, sizes.length).allMatch(cache -> hits[cache] >= 0.95 * reads[cache]);
    }

    private int keysIn(int cache, double shareOfLimit) {
      return Math.max(1, (int) (shareOfLimit * limit / (sizes[cache] + BOOKKEEPING)));
    }
  }
}
