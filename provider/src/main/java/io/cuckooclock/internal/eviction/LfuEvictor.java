package io.cuckooclock.internal.eviction;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Evicts the least frequently used node, and of those the one that reached its count first, in
 * constant time (Shah, Mitra and Matani, 2010).
 *
 * <p>Tiers are linked in ascending order of count, and none is empty. A node has no room for both
 * its neighbours and its tier, so its {@code next} link points to a ticket that queues for it.
 */
final class LfuEvictor extends RememberingEvictor {
  private final long ticketBytes;
  private final long tierBytes;

  /** Stands below the lowest tier and is the only one without tickets. */
  private final Tier ground = new Tier(0);

  private int size;
  private int tiers;

  LfuEvictor(long capacity, boolean weightsAreBytes, HeapSizes sizes) {
    super(capacity, weightsAreBytes, sizes);
    ticketBytes = sizes.instance(Ticket.class);
    tierBytes = sizes.instance(Tier.class) + sizes.instance(NodeQueue.class);
  }

  @Override
  int size() {
    return size;
  }

  /** Includes what the next node will need, so that adding it does not overdraw the budget. */
  @Override
  long structureBytes() {
    if (size == 0) {
      return 0;
    }
    int missingFirstTier = ground.higher.count == 1 ? 0 : 1;
    return (size + 1) * ticketBytes + (tiers + missingFirstTier) * tierBytes;
  }

  @Override
  public void add(Node node) {
    Ticket ticket = new Ticket(node, above(ground));
    ticket.tier.tickets.add(ticket);
    node.next = ticket;
    size++;
  }

  @Override
  public @Nullable Node victim(int incomingWeight) {
    return ground.higher.tickets.head() instanceof Ticket ticket ? ticket.holder : null;
  }

  @Override
  void unlink(Node node) {
    leaveTier(ticketOf(node));
    node.next = null;
    size--;
  }

  @Override
  public boolean ordersByHits() {
    return true;
  }

  @Override
  public void touch(Node node) {
    Ticket ticket = ticketOf(node);
    Tier tier = ticket.tier;
    if (tier.tickets.size() == 1 && tier.higher.count != tier.count + 1) {
      tier.count++;
      return;
    }
    Tier higher = above(tier);
    leaveTier(ticket);
    ticket.tier = higher;
    higher.tickets.add(ticket);
  }

  /** Returns the tier for one more use, making it if need be. */
  private Tier above(Tier tier) {
    if (tier.higher.count != tier.count + 1) {
      Tier inserted = new Tier(tier.count + 1);
      inserted.lower = tier;
      inserted.higher = tier.higher;
      tier.higher.lower = inserted;
      tier.higher = inserted;
      tiers++;
    }
    return tier.higher;
  }

  private void leaveTier(Ticket ticket) {
    Tier tier = ticket.tier;
    tier.tickets.remove(ticket);
    if (tier.tickets.isEmpty()) {
      tier.lower.higher = tier.higher;
      tier.higher.lower = tier.lower;
      tiers--;
    }
  }

  private static Ticket ticketOf(Node node) {
    return (Ticket) requireNonNull(node.next);
  }

  /** The nodes with one count of uses, in a circle of tiers through the ground. */
  private static final class Tier {
    final NodeQueue tickets = new NodeQueue();
    long count;
    Tier lower = this;
    Tier higher = this;

    Tier(long count) {
      this.count = count;
    }
  }

  private static final class Ticket extends Node {
    final Node holder;
    Tier tier;

    Ticket(Node holder, Tier tier) {
      super(0);
      this.holder = holder;
      this.tier = tier;
    }
  }
}
