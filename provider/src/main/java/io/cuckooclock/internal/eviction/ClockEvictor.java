package io.cuckooclock.internal.eviction;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.admission.CuckooFilter;
import org.jspecify.annotations.Nullable;

/**
 * The default policy. A hit only sets a bit, which a clock hand later turns into score.
 *
 * <p>A new node is on trial in the window. On leaving it, it duels the weakest of the next few
 * nodes under main's hand, and the history keeps the loser's score for the day its key returns.
 */
final class ClockEvictor extends RememberingEvictor {
  private static final int MAX_SCORE = 15;
  private static final int IN_MAIN = 16;
  private static final int FLAG = 32;
  private static final int MAX_REMEMBERED = 7;
  private static final int RECENT = 8;
  private static final int RETURN_CREDIT = 3;
  private static final int MAIN_HIT_CREDIT = 5;
  private static final int MAX_STEPS = 8;

  private final Ring window = new Ring();
  private final Ring main = new Ring();
  private double windowShare = 0.01;
  private long laps;
  private int lapLength;
  private int lapSteps;
  private long stepsSinceAging;
  private boolean aging;
  private long rankTable;

  ClockEvictor(long capacity, boolean weightsAreBytes, HeapSizes sizes) {
    super(capacity, weightsAreBytes, sizes);
  }

  @Override
  int size() {
    return window.size() + main.size();
  }

  @Override
  public double arrive(Node node, long keyHash, boolean contested) {
    int rank = recall(keyHash);
    int region = contested ? 0 : IN_MAIN;
    if (rank == History.ABSENT) {
      node.setMarks(region | SEEN_ONCE);
      return 0;
    }
    int score = rank & MAX_REMEMBERED;
    node.setMarks(region | (contested && score > SEEN_ONCE ? FLAG : 0) | (score + RETURN_CREDIT));
    if ((rank & RECENT) != 0) {
      steer(1);
    }
    return Math.min(1, size() / (history.size() + 1.0));
  }

  @Override
  public void add(Node node) {
    for (int moves = 0; moves < MAX_STEPS && windowOverflows(0); moves++) {
      Node candidate = candidate();
      promote(candidate, score(candidate) == SEEN_ONCE ? 0 : score(candidate));
    }
    ringOf(node).add(node);
  }

  @Override
  public @Nullable Node victim(int incomingWeight) {
    if (size() == 0) {
      return null;
    }
    history.open(size());
    if (main.size() == 0) {
      return candidate();
    }
    Node victim = weakestInMain();
    if (!windowOverflows(incomingWeight)) {
      return victim;
    }
    Node candidate = candidate();
    if (outweighs(score(candidate), candidate, score(victim) + RETURN_CREDIT, victim)) {
      promote(candidate, score(candidate));
      return victim;
    }
    victim.setMarks(victim.marks() | FLAG);
    return candidate;
  }

  @Override
  int farewell(Node victim) {
    boolean recent = (victim.marks() & (IN_MAIN | FLAG)) == 0;
    return Math.min(score(victim), MAX_REMEMBERED) | (recent ? RECENT : 0);
  }

  @Override
  void unlink(Node node) {
    ringOf(node).remove(node);
  }

  @Override
  public void reweigh(Node node, int weight) {
    ringOf(node).reweigh(node, weight);
  }

  @Override
  public boolean estimatesTwiceTheCapacity() {
    return true;
  }

  private boolean windowOverflows(int incomingWeight) {
    return window.size() > 0
        && window.weight() + incomingWeight > windowShare * (window.weight() + main.weight());
  }

  private void promote(Node node, int score) {
    window.remove(node);
    node.setMarks(IN_MAIN | score);
    main.add(node);
  }

  private Node candidate() {
    for (int steps = 1; ; steps++) {
      Node node = window.hand();
      if (!node.hit) {
        return node;
      }
      node.hit = false;
      node.setMarks(Math.min(MAX_SCORE, score(node) + 1));
      if (steps == MAX_STEPS) {
        return node;
      }
      window.pass(node);
    }
  }

  private Node weakestInMain() {
    Node node = main.hand();
    Node weakest = node;
    visit(node);
    long weight = window.weight() + main.weight();
    for (int left = Math.min(MAX_STEPS, main.size()) - 1; left > 0; left--) {
      if (score(weakest) == 0 && (long) weakest.weight() * size() >= weight) {
        break;
      }
      node = requireNonNull(node.next);
      visit(node);
      if (outweighs(score(weakest) + RETURN_CREDIT, weakest, score(node) + RETURN_CREDIT, node)) {
        weakest = node;
      }
    }
    main.pass(node);
    return weakest;
  }

  private void visit(Node node) {
    if (lapSteps == lapLength) {
      startLap();
    }
    lapSteps++;
    if (rankTable != 0 && (lapSteps % 16 == 0 || lapSteps == lapLength)) {
      history.sweep(lapSteps, lapLength, rankTable);
    }
    int score = aging ? score(node) * 3 / 4 : score(node);
    if (node.hit) {
      node.hit = false;
      score = Math.min(MAX_SCORE, score + MAIN_HIT_CREDIT);
      if ((node.marks() & FLAG) != 0) {
        steer(-1);
      }
    }
    node.setMarks(IN_MAIN | score);
  }

  private void startLap() {
    lapSteps = 0;
    lapLength = Math.max(main.size(), size() / 16);
    stepsSinceAging += lapLength;
    long period = 6L * size();
    aging = stepsSinceAging >= period;
    stepsSinceAging %= period;
    int kept = ++laps % 3 == 0 ? 0 : RECENT;
    int quarters = aging ? 3 : 4;
    rankTable =
        aging || kept == 0
            ? CuckooFilter.rankTable(rank -> (rank & kept) | (rank & MAX_REMEMBERED) * quarters / 4)
            : 0;
  }

  private void steer(int entries) {
    windowShare = Math.max(0.01, Math.min(0.9, windowShare + entries / (size() + 1.0)));
  }

  /** Compares score divided by the root of the weight, with both sides squared. */
  private static boolean outweighs(int score, Node node, int otherScore, Node other) {
    return (long) score * score * other.weight() > (long) otherScore * otherScore * node.weight();
  }

  private Ring ringOf(Node node) {
    return (node.marks() & IN_MAIN) == 0 ? window : main;
  }

  private static int score(Node node) {
    return node.marks() & MAX_SCORE;
  }
}
