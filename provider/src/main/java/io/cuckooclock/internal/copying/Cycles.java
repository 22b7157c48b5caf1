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

  /** Notes that the current part of {@code holder} is {@code part}, which may be incomplete. */
  static void link(Visit holder, Visit part) {
    Visit head = part.isOpen() ? part : headOf(part);
    if (head == null) {
      return;
    }
    Ties ties = holder.ties();
    if (ties.waitsFor == null || head.order < ties.waitsFor.order) {
      ties.waitsFor = head;
    }
    ties.inspectsIncomplete |= holder.mold.inspects(holder.next);
    if (part.copy == null && part.mold != Mold.SERIALIZED) {
      ties.gaps.add(new Ties.Gap(holder.next, part));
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
    for (Visit step = closed; step != null && step != head && step.ties != null; ) {
      Visit further = step.ties.waitsFor;
      step.ties.waitsFor = head;
      step = further;
    }
    return head;
  }

  private static @Nullable Visit waitsFor(Visit visit) {
    return visit.ties == null ? null : visit.ties.waitsFor;
  }

  /** Finishes or postpones a visit on a cycle, all of whose parts have been met. */
  void close(Visit visit) {
    Ties ties = visit.ties();
    if (ties.inspectsIncomplete || !ties.gaps.isEmpty()) {
      postponed.add(visit);
    } else {
      finish(visit);
    }
    if (ties.waitsFor == visit) {
      ties.waitsFor = null;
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
  private static void finishAll(List<Visit> component) {
    for (Visit visit : component) {
      if (!visit.ties().inspectsIncomplete) {
        finish(visit);
      }
    }
    for (Visit visit : component) {
      if (visit.ties().inspectsIncomplete) {
        finish(visit);
      }
    }
  }

  private static void finish(Visit visit) {
    for (Ties.Gap gap : visit.ties().gaps) {
      if (gap.filler().copy == null) {
        throw new Entangled(gap.filler(), null);
      }
      visit.parts[gap.part()] = gap.filler().copy;
    }
    try {
      visit.copy = visit.mold.finish(visit.original, visit.copy, visit.parts);
    } catch (RuntimeException e) {
      throw new Entangled(visit, e);
    }
    if (!visit.mold.holds(visit.copy, visit.parts)) {
      throw new Entangled(visit, null);
    }
  }

  /** A cycle that no order of building can reproduce, though serialization may. */
  @SuppressWarnings("serial") // it never leaves the walk
  static final class Entangled extends RuntimeException {
    final Visit at;

    Entangled(Visit at, @Nullable Throwable cause) {
      super(null, cause, false, false);
      this.at = at;
    }
  }
}
