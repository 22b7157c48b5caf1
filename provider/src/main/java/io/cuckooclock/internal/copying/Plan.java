package io.cuckooclock.internal.copying;

import java.lang.ref.SoftReference;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One copying of a value, as a series of walks. Some choices prove wrong only when a walk is deep
 * inside the object: that its fields can all be copied, that a cycle can be built in order, that a
 * weak reference leads out of the value. The walk then ends, the plan notes the other choice, and a
 * new walk starts. Notes are only ever added, so the series ends; nearly always with the first.
 */
final class Plan {
  final TypeCopiers copiers;
  final long limit;

  /** Whether all that is serializable is serialized, for the sake of a cycle. */
  boolean serializesAll;

  private boolean softIsWeak;

  /** The classes and fields that get their second choice, and references that are followed. */
  private Set<Object> revised = Set.of();

  /** The classes whose serial form does not fit where they are held. */
  private Set<Object> misfits = Set.of();

  Plan(TypeCopiers copiers, long limit) {
    this.copiers = copiers;
    this.limit = limit;
  }

  /**
   * Returns the walk that succeeded.
   *
   * @throws Abort.TooLarge if the copy passes the limit
   */
  CopyWalk run(Object value, TypeCopier copier) {
    while (true) {
      try {
        return new CopyWalk(this).run(value, copier);
      } catch (Abort.Restart revisedAlready) {
        // The next walk follows the new note.
      } catch (Abort.UnbuildableCycle cycle) {
        if (serializesAll) {
          avoid(CopyErrors.unbuildableCycle(cycle));
        }
        serializesAll = true;
      } catch (Abort.Failure failure) {
        avoid(failure);
      }
    }
  }

  boolean isFirstChoice() {
    return !serializesAll && !softIsWeak && revised.isEmpty() && misfits.isEmpty();
  }

  boolean isRevised(Object subject) {
    return revised.contains(subject);
  }

  /** Returns the exception that starts the walk again. */
  Abort revise(Object subject) {
    revised = with(revised, subject);
    return new Abort.Restart();
  }

  boolean isMisfit(Class<?> type) {
    return misfits.contains(type);
  }

  Abort misfit(Class<?> type) {
    misfits = with(misfits, type);
    return new Abort.Restart();
  }

  /** A softly held object is data of the value's own, where a weakly held one has another owner. */
  boolean owns(Object reference) {
    return (reference instanceof SoftReference<?> && !softIsWeak) || isRevised(reference);
  }

  /** Revises the nearest choice that led to the failure, or else throws it. */
  private void avoid(Abort.Failure failure) {
    for (Visit visit = failure.at; visit != null; visit = visit.parent) {
      if (visit.copier instanceof ReferenceCopier && owns(visit.original) && !softIsWeak) {
        softIsWeak = true;
        return;
      }
      Object choice = choiceAt(visit);
      if (choice != null && !isRevised(choice)) {
        revised = with(revised, choice);
        return;
      }
    }
    throw CopyErrors.explain(failure);
  }

  private @Nullable Object choiceAt(Visit visit) {
    Field inherited = visit.isOpen() ? visit.copier.optionalField(visit.next) : null;
    if (inherited != null) {
      return inherited;
    }
    Class<?> type = visit.original.getClass();
    boolean hasAnotherWay =
        visit.copier instanceof ReferenceCopier
            || visit.copier instanceof ContentsCopier
            || (visit.inPlaceOf != null && !isMisfit(type));
    return hasAnotherWay ? type : null;
  }

  private static Set<Object> with(Set<Object> set, Object added) {
    Set<Object> grown = set.isEmpty() ? Collections.newSetFromMap(new IdentityHashMap<>(4)) : set;
    grown.add(added);
    return grown;
  }
}
