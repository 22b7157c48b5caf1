package io.cuckooclock.internal.copying;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finishes the objects on a cycle in an order that works.
 *
 * <p>An object is <em>incomplete</em> while it leads back to a visit that is still open. Most
 * objects may hold such a part. Two kinds have to wait until the outermost visit of their cycle
 * closes, as in Tarjan's algorithm for components: a set or a map that would hash or compare it,
 * and the holder of a record or an immutable collection that does not exist yet.
 */
final class Cycles {
  /** Innermost first, which is the order to finish them in. */
  private final List<Visit> postponed = new ArrayList<>();

  private final TypeCopiers copiers;

  Cycles(TypeCopiers copiers) {
    this.copiers = copiers;
  }

  /** Notes that the current part of {@code holder} is {@code part}, which may be incomplete. */
  static void link(Visit holder, Visit part) {
    Visit head = part.isOpen() ? part : headOf(part);
    if (head == null) {
      return;
    }
    CycleState cycleState = holder.cycleState();
    if (cycleState.waitsFor == null || head.order < cycleState.waitsFor.order) {
      cycleState.waitsFor = head;
    }
    cycleState.inspectsIncomplete |= holder.copier.inspects(holder.next);
    if (part.copy == null && !part.serialized) {
      cycleState.gaps.add(new CycleState.Gap(holder.next, part));
    }
  }

  static boolean isIncomplete(Visit visit) {
    return visit.isOpen() || headOf(visit) != null;
  }

  /** Returns the open visit that a closed one still waits for, if any. */
  private static @Nullable Visit headOf(Visit closed) {
    Visit head = waitsFor(closed);
    while (head != null && !head.isOpen()) {
      head = waitsFor(head);
    }
    // Shortening the chain keeps a long doubly linked list linear.
    for (Visit step = closed; step != null && step != head && step.cycleState != null; ) {
      Visit further = step.cycleState.waitsFor;
      step.cycleState.waitsFor = head;
      step = further;
    }
    return head;
  }

  private static @Nullable Visit waitsFor(Visit visit) {
    return visit.cycleState == null ? null : visit.cycleState.waitsFor;
  }

  /** Finishes or postpones a visit on a cycle, all of whose parts have been met. */
  void close(Visit visit) {
    CycleState cycleState = visit.cycleState();
    if (cycleState.inspectsIncomplete || !cycleState.gaps.isEmpty()) {
      postponed.add(visit);
    } else {
      finish(visit);
    }
    if (cycleState.waitsFor == visit) {
      cycleState.waitsFor = null;
      int first = postponed.size();
      while (first > 0 && postponed.get(first - 1).order >= visit.order) {
        first--;
      }
      List<Visit> component = postponed.subList(first, postponed.size());
      finishAll(component);
      component.clear();
    }
  }

  /** What inspects its parts goes last, when they are as complete as they can be. */
  private void finishAll(List<Visit> component) {
    for (Visit visit : component) {
      if (!visit.cycleState().inspectsIncomplete) {
        finish(visit);
      }
    }
    for (Visit visit : component) {
      if (visit.cycleState().inspectsIncomplete) {
        finish(visit);
      }
    }
  }

  private void finish(Visit visit) {
    for (CycleState.Gap gap : visit.cycleState().gaps) {
      if (gap.filler().copy == null) {
        throw new Abort.UnbuildableCycle(gap.filler(), null);
      }
      visit.parts[gap.part()] = gap.filler().copy;
    }
    try {
      visit.copy = visit.copier.build(visit.original, visit.copy, visit.parts, copiers);
    } catch (RuntimeException e) {
      throw new Abort.UnbuildableCycle(visit, e);
    }
    if (!visit.copier.holds(visit.copy, visit.parts)) {
      throw new Abort.UnbuildableCycle(visit, null);
    }
  }
}
