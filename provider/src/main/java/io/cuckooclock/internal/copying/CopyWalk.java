package io.cuckooclock.internal.copying;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to copy a graph: depth first, on a stack of {@link Visit}s and not the thread's.
 *
 * <p>Each mutable object has one visit, and so one copy. {@link Cycles} orders the visits on a
 * cycle, and {@link SerialBorder} takes the objects that have to be serialized. A walk that has
 * chosen wrongly is never repaired: it throws an {@link Abort}, and its {@link Plan} starts
 * another.
 */
@SuppressWarnings("ReferenceEquality") // the walk is over identities
final class CopyWalk {
  /** Up to this many visits are searched one by one, which spares objects their identity hash. */
  private static final int SEARCHED = 32;

  /** Recursion to this depth is safe on any thread. */
  private static final int DEEPEST_TREE = 64;

  private final Plan plan;
  private final TypeCopiers copiers;

  private @Nullable Visit latest;
  private @Nullable Visit firstLive;
  private @Nullable IdentityHashMap<Object, Visit> index;
  private @Nullable Cycles cycles;
  private @Nullable SerialBorder border;
  private @Nullable List<Reference<?>> unfollowed;

  /** No more than the copy will weigh. */
  private long bytes;

  private boolean tree = true;
  private @Nullable Object result;

  CopyWalk(Plan plan) {
    this.plan = plan;
    this.copiers = plan.copiers;
  }

  CopyWalk run(Object value, TypeCopier copier) {
    result = copyOf(visit(value, copier, null));
    if (unfollowed != null) {
      followWhatProvedInside(unfollowed);
    }
    return this;
  }

  Object result() {
    return requireNonNull(result);
  }

  /** Returns whether plain recursion would have made the same copy. */
  boolean foundTree() {
    return tree && border == null && plan.isFirstChoice();
  }

  /** Returns the first atomic or lock that was copied, if any. */
  @Nullable Visit firstLive() {
    return firstLive;
  }

  /** Walks all that a new object leads to, and returns its closed visit. */
  Visit visit(Object value, TypeCopier copier, @Nullable Visit parent) {
    Visit root = begin(value, copier, parent);
    Visit current = root;
    int depth = 0;
    try {
      while (true) {
        Visit child = nextNewPart(current);
        if (child != null) {
          current = child;
          tree &= ++depth <= DEEPEST_TREE;
          continue;
        }
        close(current);
        Visit holder = current.parent;
        if (current == root || holder == null) {
          return root;
        }
        take(holder, current);
        current = holder;
        depth--;
      }
    } catch (Abort explained) {
      throw explained;
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      // A constructor, hashCode or comparator of the application's has failed.
      throw CopyErrors.failed(current, e);
    }
  }

  /** Settles parts until one needs a visit of its own, and returns that. */
  private @Nullable Visit nextNewPart(Visit visit) {
    @Nullable Object[] parts = visit.parts;
    for (int i = visit.next; i < parts.length; i++) {
      Object part = parts[i];
      TypeCopier copier = copiers.of(part, visit.copier);
      if (part != null && copier != TypeCopier.KEPT) {
        visit.next = i;
        Field optional = plan.isFirstChoice() ? null : visit.copier.optionalField(i);
        if (optional != null && plan.isRevised(optional)) {
          parts[i] = OmittedFields.UNCOPIED;
          continue;
        }
        Visit known = find(part);
        if (known == null) {
          return begin(part, copier, visit);
        }
        tree &= known.copy == part;
        take(visit, known);
      }
    }
    visit.next = parts.length;
    return null;
  }

  private Visit begin(Object original, TypeCopier copier, @Nullable Visit parent) {
    try {
      Visit visit = beginByParts(original, copier, parent);
      if (visit != null) {
        return visit;
      }
    } catch (Abort explained) {
      throw explained;
    } catch (RuntimeException | LinkageError e) {
      throw CopyErrors.failed(new Visit(original, copier, parent, null), e);
    }
    Visit visit = record(original, copier, parent);
    border().serialize(visit);
    return visit;
  }

  /** Returns null if the object has to be serialized. */
  private @Nullable Visit beginByParts(Object original, TypeCopier copier, @Nullable Visit parent) {
    TypeCopier byParts = byParts(original, copier);
    if (byParts == null) {
      return null;
    }
    SerialCopier serial = copier instanceof SerialCopier replaced ? replaced : null;
    if (serial != null
        ? serial.isCanonical(original, copiers)
        : copier instanceof ReferenceCopier && !follows((Reference<?>) original)) {
      tree = false;
      Visit kept = record(original, TypeCopier.KEPT, parent);
      kept.copy = original;
      return kept;
    }
    if (plan.limit != GraphCopier.NO_LIMIT) {
      charge(byParts.leastBytes(original));
    }
    @Nullable Object[] parts = byParts.parts(original);
    if (parts == null) {
      return null;
    }
    Visit visit = record(original, byParts, parent);
    visit.inPlaceOf = serial;
    visit.parts = parts;
    visit.copy = byParts.shell(original, parts);
    return visit;
  }

  /** Returns the copier that takes the object apart under this plan, if any does. */
  @Nullable TypeCopier byParts(Object original, TypeCopier copier) {
    if (copier instanceof SerialCopier serial) {
      Class<?> type = original.getClass();
      boolean preferred = serial.prefersFields && !plan.serializesAll && !plan.isRevised(type);
      return preferred || plan.isMisfit(type) ? serial.byFields : null;
    } else if (copier instanceof ContentsCopier && plan.isRevised(original.getClass())) {
      return null;
    }
    return plan.serializesAll && !copier.structural && original instanceof Serializable
        ? null
        : copier;
  }

  private void close(Visit visit) {
    if (visit.serialized || visit.copier == TypeCopier.KEPT) {
      return;
    }
    Class<?> type = visit.original.getClass();
    if (visit.inPlaceOf != null
        && visit.inPlaceOf.mayLookUp
        && visit.rehashes
        && !plan.isMisfit(type)) {
      throw plan.revise(type); // only its serial form knows how to rebuild the table
    }
    if (visit.cycleState == null && !visit.differs && visit.copier.isUnmodifiable()) {
      visit.copy = visit.original;
    } else if (visit.copier instanceof ContentsCopier) {
      if (visit.cycleState != null) {
        throw plan.revise(type);
      }
      border().serialize(visit);
    } else if (visit.cycleState == null) {
      visit.copy = visit.copier.build(visit.original, visit.copy, visit.parts, copiers);
    } else {
      if (cycles == null) {
        cycles = new Cycles(copiers);
      }
      cycles.close(visit);
    }
  }

  /** Makes the copy of {@code part} the holder's current part, and moves on. */
  private void take(Visit holder, Visit part) {
    if (part.serialized) {
      border().fetch(part);
      requireFit(holder, part);
    }
    if (part.cycleState != null || part.isOpen()) {
      Cycles.link(holder, part);
    }
    try {
      holder.parts[holder.next] = part.copy;
    } catch (ArrayStoreException resolvedToAnotherType) {
      throw CopyErrors.failed(part, resolvedToAnotherType);
    }
    holder.took(part);
    if (holder.inPlaceOf != null && part.copier.omitted != null && !part.serialized) {
      requireNothingLost(holder.original.getClass(), part.original.getClass(), part.copier.omitted);
    }
    holder.next++;
  }

  /** A class that replaces itself may be what restores the transient fields of its helpers. */
  private void requireNothingLost(Class<?> replaced, Class<?> part, OmittedFields omitted) {
    if (omitted.hasTransient()
        && part.getPackageName().equals(replaced.getPackageName())
        && !plan.isMisfit(replaced)) {
      throw plan.revise(replaced);
    }
  }

  private void requireFit(Visit holder, Visit part) {
    if (part.copy != null
        && part.copier instanceof SerialCopier serial
        && serial.byFields != null
        && !plan.isMisfit(part.original.getClass())
        && !holder.copier.typeOf(holder.parts, holder.next).isInstance(part.copy)) {
      throw plan.misfit(part.original.getClass());
    }
  }

  /** Returns whether the reference's copy is to refer to a copy, as far as is known by now. */
  private boolean follows(Reference<?> reference) {
    tree = false;
    Object referent = reference.get();
    if (referent == null || plan.isRevised(reference.getClass())) {
      return false;
    } else if (plan.owns(reference) || find(referent) != null) {
      return true;
    }
    if (unfollowed == null) {
      unfollowed = new ArrayList<>();
    }
    unfollowed.add(reference);
    return false;
  }

  private void followWhatProvedInside(List<Reference<?>> references) {
    Abort restart = null;
    for (Reference<?> reference : references) {
      Object referent = reference.get();
      Visit inside = referent == null ? null : find(referent);
      if (inside != null && inside.copy != referent) {
        restart = plan.revise(reference);
      }
    }
    if (restart != null) {
      throw restart;
    }
  }

  static Object copyOf(Visit visit) {
    if (visit.copy == null) {
      throw visit.serialized
          ? CopyErrors.resolvedToNull(visit)
          : new Abort.UnbuildableCycle(visit, null);
    }
    return visit.copy;
  }

  void charge(long more) {
    bytes += more;
    if (bytes > plan.limit) {
      throw new Abort.TooLarge();
    }
  }

  private SerialBorder border() {
    if (border == null) {
      border = new SerialBorder(this, plan);
    }
    return border;
  }

  @Nullable Visit find(Object original) {
    if (index != null) {
      return index.get(original);
    }
    Visit visit = latest;
    while (visit != null && visit.original != original) {
      visit = visit.previous;
    }
    return visit;
  }

  Visit record(Object original, TypeCopier copier, @Nullable Visit parent) {
    Visit visit = new Visit(original, copier, parent, latest);
    latest = visit;
    if (copier.live && firstLive == null) {
      firstLive = visit;
    }
    if (index != null) {
      index.put(original, visit);
    } else if (visit.order == SEARCHED) {
      index = new IdentityHashMap<>(8 * SEARCHED);
      for (Visit earlier = visit; earlier != null; earlier = earlier.previous) {
        index.put(earlier.original, earlier);
      }
    }
    return visit;
  }
}
