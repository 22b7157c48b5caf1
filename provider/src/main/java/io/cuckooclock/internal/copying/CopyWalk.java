package io.cuckooclock.internal.copying;

import java.io.IOException;
import java.io.Serializable;
import java.util.IdentityHashMap;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * One copying of a graph: depth first, on a stack of {@link Visit}s and not the thread's.
 *
 * <p>Each mutable object has one visit, and so one copy. Objects that ask for serialization all go
 * through one stream, which calls back for each object that they hold: one that has a copy here is
 * passed around the stream, and one that the stream copies is noted, so that meeting it later asks
 * the stream again. Sharing and cycles therefore survive the border in both directions. The few
 * cycles that {@link Cycles} cannot order start the walk again, serializing all that can be.
 */
@SuppressWarnings("ReferenceEquality") // the walk is over identities
final class CopyWalk {
  /** Up to this many visits are searched one by one, which spares objects their identity hash. */
  private static final int SEARCHED = 32;

  private final TypeCopiers copiers;
  private final boolean serializesAll;

  private @Nullable Visit latest;
  private @Nullable IdentityHashMap<Object, Visit> index;
  private @Nullable Cycles cycles;
  private @Nullable SerialPipe pipe;

  private CopyWalk(TypeCopiers copiers, boolean serializesAll) {
    this.copiers = copiers;
    this.serializesAll = serializesAll;
  }

  static Object copy(TypeCopiers copiers, Object value, TypeCopier copier) {
    try {
      return copyOf(new CopyWalk(copiers, false).visit(value, copier, null));
    } catch (Cycles.UnbuildableCycle firstTry) {
      try {
        return copyOf(new CopyWalk(copiers, true).visit(value, copier, null));
      } catch (Cycles.UnbuildableCycle secondTry) {
        throw CopyErrors.unbuildableCycle(secondTry);
      }
    }
  }

  /** Walks all that a new object leads to, and returns its closed visit. */
  private Visit visit(Object value, TypeCopier copier, @Nullable Visit parent) {
    Visit root = begin(value, copier, parent);
    Visit current = root;
    try {
      while (true) {
        Visit child = nextNewPart(current);
        if (child != null) {
          current = child;
          continue;
        }
        close(current);
        Visit holder = current.parent;
        if (current == root || holder == null) {
          return root;
        }
        take(holder, current);
        current = holder;
      }
    } catch (CacheException | Cycles.UnbuildableCycle explained) {
      throw explained;
    } catch (RuntimeException | StackOverflowError e) {
      // A constructor, hashCode or comparator of the application's has failed.
      throw CopyErrors.failed(current, e);
    }
  }

  /** Settles parts until one needs a visit of its own, and returns that. */
  private @Nullable Visit nextNewPart(Visit visit) {
    @Nullable Object[] parts = visit.parts;
    for (int i = visit.next; i < parts.length; i++) {
      Object part = parts[i];
      TypeCopier copier = part == null ? TypeCopier.KEPT : copiers.of(part);
      if (part != null && copier != TypeCopier.KEPT) {
        visit.next = i;
        Visit known = find(part);
        if (known == null) {
          return begin(part, copier, visit);
        }
        take(visit, known);
      }
    }
    visit.next = parts.length;
    return null;
  }

  private Visit begin(Object original, TypeCopier copier, @Nullable Visit parent) {
    if (!(serializesAll && original instanceof Serializable)) {
      try {
        @Nullable Object[] parts = copier.parts(original);
        if (parts != null) {
          Visit visit = record(original, copier, parent);
          visit.parts = parts;
          visit.copy = copier.shell(original, parts);
          return visit;
        }
      } catch (RuntimeException e) {
        throw CopyErrors.failed(new Visit(original, copier, parent, null), e);
      }
    }
    Visit visit = record(original, TypeCopier.SERIALIZED, parent);
    if (!(original instanceof Serializable)) {
      throw CopyErrors.closed(visit);
    }
    if (pipe == null || pipe.isBusy()) {
      pipe = new SerialPipe();
    }
    serialize(visit, pipe);
    return visit;
  }

  private void close(Visit visit) {
    if (visit.copier == TypeCopier.SERIALIZED) {
      return;
    }
    if (visit.cycleState == null) {
      boolean kept = !visit.differs && visit.copier.isUnmodifiable();
      visit.copy =
          kept ? visit.original : visit.copier.finish(visit.original, visit.copy, visit.parts);
      return;
    }
    if (cycles == null) {
      cycles = new Cycles();
    }
    cycles.close(visit);
  }

  /** Makes the copy of {@code part} the holder's current part, and moves on. */
  private void take(Visit holder, Visit part) {
    if (part.copy == null && part.cycleState != null && part.cycleState.pipe != null) {
      serialize(part, part.cycleState.pipe);
    }
    if (part.cycleState != null || part.isOpen()) {
      Cycles.link(holder, part);
    }
    try {
      holder.parts[holder.next] = part.copy;
    } catch (ArrayStoreException resolvedToAnotherType) {
      throw CopyErrors.failed(part, resolvedToAnotherType);
    }
    holder.differs |= part.copy != part.original;
    holder.next++;
  }

  private void serialize(Visit visit, SerialPipe through) {
    if (through.isBusy()) {
      throw new Cycles.UnbuildableCycle(visit, null);
    }
    visit.cycleState().pipe = through;
    try {
      visit.copy = through.copy(visit.original, held -> copyOutside(held, visit, through));
    } catch (CacheException | Cycles.UnbuildableCycle explained) {
      throw explained;
    } catch (IOException | ClassNotFoundException | RuntimeException | StackOverflowError e) {
      throw CopyErrors.failed(visit, e);
    }
  }

  /** Returns the copy of an object that a stream has come to, or null if it is to copy it. */
  private @Nullable Object copyOutside(Object held, Visit holder, SerialPipe stream) {
    TypeCopier copier = copiers.of(held);
    if (copier == TypeCopier.KEPT) {
      // A sentinel may be some singleton's serial form, and then it has to be resolved.
      return copiers.isSentinel(held.getClass()) ? null : held;
    }
    Visit known = find(held);
    if (known == null && held instanceof Serializable) {
      CycleState cycleState = record(held, TypeCopier.SERIALIZED, holder).cycleState();
      cycleState.pipe = stream;
      return null;
    } else if (known == null) {
      known = visit(held, copier, holder);
    }
    SerialPipe owner = known.cycleState == null ? null : known.cycleState.pipe;
    if (owner == stream) {
      return null;
    } else if (known.copy == null && owner != null) {
      serialize(known, owner);
    }
    // A hook may read what it is given, so an object that is not complete will do only when
    // serialization itself would have none better.
    if (Cycles.isIncomplete(known) && !serializesAll) {
      throw new Cycles.UnbuildableCycle(known, null);
    }
    return copyOf(known);
  }

  private static Object copyOf(Visit visit) {
    if (visit.copy == null) {
      throw visit.copier == TypeCopier.SERIALIZED
          ? CopyErrors.resolvedToNull(visit)
          : new Cycles.UnbuildableCycle(visit, null);
    }
    return visit.copy;
  }

  private @Nullable Visit find(Object original) {
    if (index != null) {
      return index.get(original);
    }
    Visit visit = latest;
    while (visit != null && visit.original != original) {
      visit = visit.previous;
    }
    return visit;
  }

  private Visit record(Object original, TypeCopier copier, @Nullable Visit parent) {
    Visit visit = new Visit(original, copier, parent, latest);
    latest = visit;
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
