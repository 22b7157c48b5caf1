package io.cuckooclock.internal.eviction;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The default policy: a window, a main region, and a filter that decides between them.
 *
 * <p><b>The idea.</b> A hit only sets a bit, as in CLOCK (Corbató, 1968), and a hand later turns
 * bits into a score from 0 to 15. A new node waits in the <em>window</em>, and leaves it as a
 * <em>candidate</em> once the hand finds it unused. The hand of <em>main</em> names the weakest of
 * its next few nodes as the <em>victim</em>. Of the two, the higher score per square root of weight
 * stays. That is the admission of W-TinyLFU (Einziger, Friedman and Manes, 2017), but with no
 * sketch: the {@link History}, a cuckoo filter, keeps only the scores of evicted keys. A key that
 * returns starts from its old score plus a <em>credit</em> of 3, and so can earn its place over
 * several visits.
 *
 * <p>The window's size follows what each region would gain from one more node. A key that returns
 * just after it was rejected widens it, and a hit on a victim that survived narrows it. It is a
 * share of the nodes' weight, since the budget spends an unknown part of its limit elsewhere. A key
 * far heavier than the rest could never beat even a dead victim. So while such keys keep returning
 * and no surviving victim is hit, each widens the window by its own weight, and main's nodes make
 * way unasked.
 *
 * <p>{@link Aging} lowers old scores, {@link SearchEffort} limits the hand's steps, and {@link
 * CostLevels} may add what a miss costs to a node's worth.
 *
 * <p><b>Invariants.</b>
 *
 * <ul>
 *   <li>Each node is in one ring, and its policy bits hold its score, that ring and one flag.
 *   <li>Against a candidate, the victim gets a <em>bonus</em> equal to that credit. The keys of a
 *       loop then tie, those in main stay, and a loop larger than the cache still hits.
 *   <li>What the history keeps of a key, its <em>rank</em>, is {@link #JUST_REJECTED} and a score
 *       of three bits, low enough that no returning key beats a hot node.
 *   <li>Every call takes a bounded number of steps, and the policy is deterministic.
 * </ul>
 */
final class ClockEvictor extends RememberingEvictor {
  private static final int MAX_SCORE = 0b1111;
  private static final int IN_MAIN = 1 << 4;

  /** In the window: its key has returned, so it goes round once more if it is rejected. */
  private static final int SECOND_CHANCE = 1 << 5;

  /** In main: it was a victim, and has beaten a candidate, since the hand last passed it. */
  private static final int SURVIVED = 1 << 5;

  private static final int MAX_REMEMBERED_SCORE = 0b111;

  /**
   * In the history: rejected since the hand last went round main, so a larger window might have
   * kept it.
   */
  private static final int JUST_REJECTED = 1 << 3;

  /** In the history: evicted with a high score, and so for its weight alone. */
  private static final int OUTWEIGHED = JUST_REJECTED | MAX_REMEMBERED_SCORE;

  private static final int WINDOW_HIT_CREDIT = 1;
  private static final int MAIN_HIT_CREDIT = 5;
  private static final int RETURN_CREDIT = 3;
  private static final int VICTIM_BONUS = RETURN_CREDIT;

  /** A higher score promises a hit in every lap, so a lap without one costs a point. */
  private static final int HOT_SCORE = 12;

  /** The most nodes looked at to find one candidate, and the most promoted in one call. */
  private static final int MAX_STEPS = 12;

  private static final int MAX_SECOND_CHANCES = 4;
  private static final double MIN_WINDOW = 0.001;
  private static final double MAX_WINDOW = 0.97;

  /**
   * A rejected key counts as recent for half as long as a surviving victim, so it weighs twice as
   * much.
   */
  private static final int NODES_PER_EARLY_RETURN = 2;

  /** So many heavy keys may return by chance, before that counts as a sign of a stale main. */
  private static final int HEAVY_RETURNS_IGNORED = 4;

  /** Up to this share, heavy keys widen the window even while main's victims are being hit. */
  private static final double WINDOW_FOR_HEAVY_KEYS = 0.05;

  private final Ring window = new Ring();
  private final Ring main = new Ring();
  private final HitRateEstimator estimator = new HitRateEstimator();
  private final Aging aging = new Aging(history, MAX_REMEMBERED_SCORE, estimator::onAging);
  private final SearchEffort effort = new SearchEffort();
  private double windowShare = MIN_WINDOW;

  /** How many heavy keys have returned since a surviving victim was last hit. */
  private int heavyReturns;

  /**
   * The victim that has just beaten a candidate. It is still weak, so it competes in the next
   * search too, but only once. One with a score of 0 does not: that may be a key of a long loop,
   * whose next hit is yet to come.
   */
  private @Nullable Node lastSurvivor;

  private @Nullable CacheFacts caches;

  /** Null unless costs count. */
  private @Nullable CostLevels costs;

  ClockEvictor(long capacity, boolean weightsAreBytes, HeapSizes sizes) {
    super(capacity, weightsAreBytes, sizes);
  }

  @Override
  public void serve(CacheFacts caches, boolean weighsCosts) {
    this.caches = caches;
    this.costs = weighsCosts ? new CostLevels(caches) : null;
  }

  @Override
  public boolean wasUsed(Node node) {
    return node.hit || score(node) > SEEN_ONCE;
  }

  @Override
  int size() {
    return window.size() + main.size();
  }

  @Override
  public double arrive(Node node, long keyHash, boolean adaptive) {
    main.fetchHand();
    int rank = recall(keyHash);
    if (costs != null) {
      costs.onArrival(node, rank == History.ABSENT && history.size() > 0);
    }
    if (rank == History.ABSENT) {
      node.setPolicyBits((adaptive ? 0 : IN_MAIN) | SEEN_ONCE);
      return 0;
    }
    int score = (rank & MAX_REMEMBERED_SCORE) + RETURN_CREDIT;
    node.setPolicyBits((adaptive ? SECOND_CHANCE : IN_MAIN) | score);
    if ((rank & JUST_REJECTED) != 0) {
      onEarlyReturn(node, rank);
    }
    return estimator.onReturn(rank & MAX_REMEMBERED_SCORE, node.weight(), weight(), history.size());
  }

  @Override
  public void add(Node node) {
    // What overflows now has room without facing a victim: the cache is filling, or the window has
    // shrunk.
    for (int moves = 0; moves < MAX_STEPS && windowOverflows(0); moves++) {
      Node candidate = nextCandidate();
      // A node that has proved nothing yields to the first key that returns.
      promote(candidate, score(candidate) == SEEN_ONCE ? 0 : score(candidate));
    }
    regionOf(node).add(node);
  }

  @Override
  public @Nullable Node victim(int incomingWeight) {
    if (size() == 0) {
      return null;
    }
    history.open(size());
    if (main.size() == 0) {
      return nextCandidate();
    }
    Node survivor = lastSurvivor;
    lastSurvivor = null;
    Node victim = nextVictim(survivor == null || survivor.hit ? null : survivor);
    if (belongsInReserve(victim)) {
      return victim;
    }
    Node loser = windowOverflows(incomingWeight) ? admitOrReject(victim) : victim;
    if (loser == victim) {
      effort.rewardEviction();
    } else {
      victim.setPolicyBits(victim.policyBits() | SURVIVED);
      lastSurvivor = victim == survivor || score(victim) == 0 ? null : victim;
    }
    return loser;
  }

  /** A key that keeps returning is no reason for more window: no window would hold a loop. */
  @Override
  int ghostRank(Node victim) {
    int score = Math.min(score(victim), MAX_REMEMBERED_SCORE);
    estimator.onEviction(score, victim.weight());
    if (score == MAX_REMEMBERED_SCORE && isTwiceTheMean(victim)) {
      return OUTWEIGHED;
    }
    boolean justRejected = regionOf(victim) == window && score(victim) <= SEEN_ONCE + RETURN_CREDIT;
    return score | (justRejected ? JUST_REJECTED : 0);
  }

  @Override
  void unlink(Node node) {
    if (node == lastSurvivor) {
      lastSurvivor = null;
    }
    regionOf(node).remove(node);
  }

  @Override
  public void reweigh(Node node, int weight) {
    regionOf(node).reweigh(node, weight);
  }

  @Override
  public boolean estimatesTwiceTheCapacity() {
    return true;
  }

  /** Returns the loser. A candidate that wins moves to main. */
  private Node admitOrReject(Node victim) {
    for (int secondChances = 0; ; secondChances++) {
      Node candidate = nextCandidate();
      if (isWorthMore(candidate, score(candidate), victim, victimScore(victim))) {
        promote(candidate, score(candidate));
        return victim;
      }
      if ((candidate.policyBits() & SECOND_CHANCE) == 0 || secondChances == MAX_SECOND_CHANCES) {
        return candidate;
      }
      candidate.setPolicyBits(score(candidate));
      window.pass(candidate);
    }
  }

  /** Returns the window's oldest node without a hit. Those with one go round again. */
  private Node nextCandidate() {
    for (int steps = 1; ; steps++) {
      Node node = window.hand();
      if (!node.hit) {
        return node;
      }
      node.hit = false;
      node.setPolicyBits(
          (node.policyBits() & SECOND_CHANCE) | credited(score(node), WINDOW_HIT_CREDIT));
      if (steps == MAX_STEPS) {
        return node;
      }
      window.pass(node);
    }
  }

  /** Returns the weakest of the next few nodes of main and the last survivor. */
  private Node nextVictim(@Nullable Node survivor) {
    Node node = main.hand();
    Node weakest = survivor == null ? node : survivor;
    int limit = Math.min(effort.startSearch(size(), windowShare), main.size());
    int easyScore = SearchEffort.easyScore(windowShare);
    for (int steps = 1; ; steps++, node = requireNonNull(node.next)) {
      rescore(node);
      if (belongsInReserve(node)) {
        main.pass(node);
        return node;
      }
      if (isWorthMore(weakest, victimScore(weakest), node, victimScore(node))) {
        weakest = node;
      }
      if (steps == limit
          || (score(weakest) <= easyScore && isHeavy(weakest) && premium(weakest) == 0)) {
        effort.spend(steps);
        main.pass(node);
        return weakest;
      }
    }
  }

  private void rescore(Node node) {
    int score = aging.step(score(node), main.size(), size());
    if (costs != null && !aging.isTurnOf(premium(node))) {
      score = score(node);
    }
    if (node.hit) {
      node.hit = false;
      score = credited(score, MAIN_HIT_CREDIT);
      if ((node.policyBits() & SURVIVED) != 0) {
        steerWindow(-1);
        if (windowShare > WINDOW_FOR_HEAVY_KEYS) {
          heavyReturns = 0;
        }
      }
    } else if (score > HOT_SCORE) {
      score--;
    }
    node.setPolicyBits(IN_MAIN | score);
  }

  /** Whether a node has at least the mean weight. */
  private boolean isHeavy(Node node) {
    return (long) node.weight() * size() >= weight();
  }

  private void promote(Node node, int score) {
    window.remove(node);
    node.setPolicyBits(IN_MAIN | score);
    main.add(node);
  }

  private boolean isTwiceTheMean(Node node) {
    return (long) node.weight() * size() >= 2 * weight();
  }

  /** For a key that a larger window would have kept. */
  private void onEarlyReturn(Node node, int rank) {
    if (rank == OUTWEIGHED || isTwiceTheMean(node)) {
      if (heavyReturns < HEAVY_RETURNS_IGNORED) {
        heavyReturns++;
      } else {
        widenWindow((double) NODES_PER_EARLY_RETURN * node.weight() / (weight() + 1.0));
      }
    }
    if (rank != OUTWEIGHED) {
      steerWindow(NODES_PER_EARLY_RETURN);
    }
  }

  private void steerWindow(int nodes) {
    widenWindow(nodes / (size() + 1.0));
  }

  private void widenWindow(double share) {
    windowShare = Math.max(MIN_WINDOW, Math.min(MAX_WINDOW, windowShare + share));
  }

  private boolean windowOverflows(int incomingWeight) {
    return window.size() > 0 && window.weight() + incomingWeight > windowShare * weight();
  }

  private long weight() {
    return window.weight() + main.weight();
  }

  private Ring regionOf(Node node) {
    return (node.policyBits() & IN_MAIN) == 0 ? window : main;
  }

  /** Compares points per square root of weight, with both sides squared. */
  private boolean isWorthMore(Node node, long points, Node other, long otherPoints) {
    long worth = points * points * other.weight();
    long otherWorth = otherPoints * otherPoints * node.weight();
    if (costs == null || node.account() == other.account()) {
      return worth > otherWorth;
    }
    int lead = costs.level(node) - costs.level(other);
    return worth * CostLevels.squaredFactor(isIdle(lead > 0 ? node : other) ? 0 : lead)
        > otherWorth;
  }

  /** The levels by which a node's miss costs more than the usual one; 0 if it costs less. */
  private int premium(Node node) {
    return costs == null || isIdle(node) ? 0 : Math.max(0, costs.level(node));
  }

  /** Now and then a score of 0 gains nothing from its cost, so that dead costly nodes do leave. */
  private boolean isIdle(Node node) {
    return requireNonNull(costs).isIdle(node) || (score(node) == 0 && aging.agesAll());
  }

  /** The hand names such a node at once, while its score still shows that it is in use. */
  private boolean belongsInReserve(Node node) {
    return caches != null && score(node) > SEEN_ONCE && caches.isNearReserve(node);
  }

  private static int victimScore(Node node) {
    return score(node) + VICTIM_BONUS;
  }

  private static int credited(int score, int credit) {
    return Math.min(MAX_SCORE, score + credit);
  }

  private static int score(Node node) {
    return node.policyBits() & MAX_SCORE;
  }
}
