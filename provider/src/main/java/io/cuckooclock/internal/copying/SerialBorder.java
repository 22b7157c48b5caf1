package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Constants;
import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Hooks;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link CopyWalk} hands objects to serialization, and gets back what they hold.
 *
 * <p>Objects that ask for serialization go through one stream, which calls back for each object
 * that they hold. One that has a copy in the walk, or that the stream would get wrong, is passed
 * around it. One that the stream copies is noted, so that meeting it later asks the stream again.
 * Sharing and cycles therefore survive the border in both directions. Afterwards each copy gets
 * back its {@link OmittedFields}.
 */
@SuppressWarnings("ReferenceEquality") // the walk is over identities
final class SerialBorder {
  private final CopyWalk walk;
  private final Plan plan;
  private final TypeCopiers copiers;

  /** A stream does not say which object holds which, so the constants of all its classes count. */
  private final List<Constants> constants = new ArrayList<>();

  /** An object that replaces itself has no visit while it is in a stream, but belongs to that. */
  private final IdentityHashMap<Object, SerialPipe> owners = new IdentityHashMap<>(2);

  private @Nullable SerialPipe pipe;

  SerialBorder(CopyWalk walk, Plan plan) {
    this.walk = walk;
    this.plan = plan;
    this.copiers = plan.copiers;
  }

  /** Gives a visit that has no open parts its copy. */
  void serialize(Visit visit) {
    if (!(visit.original instanceof Serializable)) {
      throw CopyErrors.closed(visit);
    }
    SerialPipe stream = streamFor(visit.original);
    List<Visit> incomplete = new ArrayList<>(0);
    enter(visit, stream, incomplete);
    pass(visit, stream, incomplete);
    if (visit.copy == visit.original) {
      copiers.descriptions.get(visit.original.getClass()).interned().set(true);
    }
    for (Visit inside : incomplete) {
      fetch(inside);
      complete(inside);
    }
  }

  private SerialPipe streamFor(Object original) {
    SerialPipe owner = owners.get(original);
    if (owner != null && !(owner.isBusy() && plan.serializesAll)) {
      return owner;
    }
    if (pipe == null || pipe.isBusy() || pipe.isDiverted(original)) {
      pipe = new SerialPipe(plan.limit);
    }
    if (copiers.replaces(original.getClass())) {
      owners.put(original, pipe);
    }
    return pipe;
  }

  /** Asks its stream for the copy of an object that was serialized inside another. */
  void fetch(Visit visit) {
    if (visit.copy == null && visit.pipe != null) {
      pass(visit, visit.pipe, new ArrayList<>(0));
    }
  }

  private void enter(Visit visit, SerialPipe stream, List<Visit> incomplete) {
    visit.serialized = true;
    visit.pipe = stream;
    TypeCopier copier = visit.copier;
    if (plan.limit != GraphCopier.NO_LIMIT && !(copier instanceof ContentsCopier)) {
      walk.charge(copier.leastBytes(visit.original));
    }
    if (copier.constants != Constants.NONE && !constants.contains(copier.constants)) {
      constants.add(copier.constants);
    }
    if (copier.omitted != null && copier.omitted.anyIn(visit.original, copiers)) {
      incomplete.add(visit);
    }
  }

  private void pass(Visit visit, SerialPipe stream, List<Visit> incomplete) {
    if (stream.isBusy()) {
      throw new Abort.UnbuildableCycle(visit, null);
    }
    try {
      for (Object held :
          stream.lookahead.from(
              visit.original, plan, (next, copier) -> isDiverted(next, copier, stream))) {
        stream.divert(held);
      }
      visit.copy =
          stream.copy(visit.original, held -> copyOutside(held, visit, stream, incomplete));
    } catch (Abort explained) {
      throw explained;
    } catch (IOException
        | ClassNotFoundException
        | RuntimeException
        | StackOverflowError
        | LinkageError e) {
      throw CopyErrors.failed(visit, e);
    }
  }

  /** Returns whether the stream must not see an object, which it would replace before asking. */
  private boolean isDiverted(Object held, TypeCopier copier, SerialPipe stream) {
    if (!copiers.replaces(held.getClass())) {
      return false;
    }
    return copier == TypeCopier.KEPT
        || (!(copier instanceof ContentsCopier) && walk.byParts(held, copier) != null)
        || owners.computeIfAbsent(held, unowned -> stream) != stream;
  }

  /** Returns the copy of an object that a stream has come to, or null if it is to copy it. */
  private @Nullable Object copyOutside(
      Object held, Visit holder, SerialPipe stream, List<Visit> incomplete) {
    boolean diverted = stream.isDiverted(held);
    TypeCopier copier = copiers.of(held);
    // A sentinel or a constant may be some singleton's serial form, and then has to be resolved.
    if (copier == TypeCopier.KEPT) {
      return !diverted && copiers.isSentinel(held.getClass()) ? null : held;
    } else if (isConstant(held, copier) && (diverted || !Hooks.resolves(held.getClass()))) {
      return held;
    }
    Visit known = walk.find(held);
    if (known == null && !diverted && staysInside(held, copier)) {
      enter(walk.record(held, copier, holder), stream, incomplete);
      holder.rehashes |= copier.hashesByIdentity;
      return null;
    } else if (known == null) {
      known = walk.visit(held, copier, holder);
    }
    if (known.pipe == stream) {
      return null;
    }
    fetch(known);
    // A hook may read what it is given, so an object that is not complete will do only when
    // serialization itself would have none better.
    if (Cycles.isIncomplete(known) && !plan.serializesAll) {
      throw new Abort.UnbuildableCycle(known, null);
    }
    holder.took(known);
    return CopyWalk.copyOf(known);
  }

  /** Inherited fields must be in place before the stream's sets and hooks see the object. */
  private boolean staysInside(Object held, TypeCopier copier) {
    boolean inherits = copier.omitted != null && !copier.omitted.carried.isEmpty();
    return held instanceof Serializable && !copier.structural && (plan.serializesAll || !inherits);
  }

  private boolean isConstant(Object held, TypeCopier copier) {
    for (Constants ofAHolder : constants) {
      if (ofAHolder.contains(held, copiers.descriptions)) {
        return true;
      }
    }
    return copier.constants.contains(held, copiers.descriptions);
  }

  private void complete(Visit visit) {
    Object copy = visit.copy;
    OmittedFields omitted = visit.copier.omitted;
    if (omitted == null
        || copy == null
        || copy == visit.original
        || copy.getClass() != visit.original.getClass()) {
      return;
    }
    for (Field field : omitted.carried) {
      if (!plan.isRevised(field)) {
        OmittedFields.write(field, copy, copyCarried(field, visit));
      }
    }
    omitted.restoreTransient(visit.original, copy, copiers);
  }

  private @Nullable Object copyCarried(Field field, Visit holder) {
    Object part = Description.read(field, holder.original);
    TypeCopier copier = copiers.of(part, holder.copier);
    if (part == null || copier == TypeCopier.KEPT) {
      return part;
    }
    try {
      Visit known = walk.find(part);
      known = known != null ? known : walk.visit(part, copier, holder);
      fetch(known);
      if (field.getType().isInstance(CopyWalk.copyOf(known))) {
        return known.copy;
      }
    } catch (Abort.Failure uncopyable) {
      // The field keeps its constructor's value.
    }
    throw plan.revise(field);
  }
}
