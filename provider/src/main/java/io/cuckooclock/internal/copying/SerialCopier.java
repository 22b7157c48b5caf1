package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Methods;
import java.io.IOException;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a class that has serialization hooks or closed fields.
 *
 * <p>What {@code writeReplace} gives is a form for the wire, which may lose data or change class.
 * So an open class that has one is copied {@link #byFields} where that is sure to be complete, or
 * where the form would not fit. Its other use is to keep instances unique, which a round trip
 * shows.
 */
final class SerialCopier extends TypeCopier {
  /** The serial form of a canonical object is a name, so a probe ends where it is more. */
  private static final int PROBED_BYTES = 4096;

  /** Null unless the class is open and replaces itself. */
  final @Nullable TypeCopier byFields;

  /** Whether no field is transient, so that the fields are tried first. */
  final boolean prefersFields;

  /** Whether it may keep its contents by their hash codes. */
  final boolean mayLookUp;

  private final boolean hasEquals;
  private final AtomicBoolean interned;
  private volatile boolean probed;

  SerialCopier(
      Description description,
      @Nullable TypeCopier byFields,
      boolean prefersFields,
      @Nullable OmittedFields omitted) {
    this.omitted = omitted;
    this.byFields = byFields;
    this.prefersFields = byFields != null && prefersFields;
    this.mayLookUp = byFields != null && Methods.mayLookUp(description.type());
    this.hasEquals = Methods.overrides(description.type(), "equals", Object.class);
    this.interned = description.interned();
  }

  /**
   * Returns whether a round trip gives back this very instance. Where a copy would at least equal
   * it, the first instance speaks for its class.
   */
  @SuppressWarnings("ReferenceEquality")
  boolean isCanonical(Object original, TypeCopiers copiers) {
    if (probed && hasEquals && !interned.get()) {
      return false;
    }
    boolean canonical = roundTrip(original, copiers) == original;
    if (canonical) {
      interned.set(true);
    }
    probed = true;
    return canonical;
  }

  private static @Nullable Object roundTrip(Object original, TypeCopiers copiers) {
    try {
      return SerialPipe.ofAtMost(PROBED_BYTES)
          .copy(
              original,
              held -> {
                if (copiers.of(held) == KEPT && !copiers.isSentinel(held.getClass())) {
                  return held;
                } else if (held instanceof Serializable) {
                  return null;
                }
                throw new Abort.TooLarge();
              });
    } catch (IOException | ClassNotFoundException | RuntimeException | StackOverflowError none) {
      return null;
    }
  }

  @Override
  @Nullable Object @Nullable [] parts(Object original) {
    return null;
  }

  @Override
  Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    throw new Abort.Restart();
  }

  @Override
  Object copyTree(Object original, TypeCopiers copiers, int depth) {
    if (byFields == null || !prefersFields) {
      throw new Abort.Restart();
    }
    return byFields.copyTree(original, copiers, depth);
  }
}
