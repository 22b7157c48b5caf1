package io.cuckooclock.internal.copying;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies a plain class field by field. The shell already has the fields that need no copying. */
final class FieldCopier extends TypeCopier {
  private final Instantiator instantiator;
  private final @Nullable FieldGroup kept;
  private final FieldGroup copied;
  private final boolean unmodifiable;

  FieldCopier(
      Instantiator instantiator, List<Field> kept, List<Field> copied, boolean unmodifiable) {
    this.unmodifiable = unmodifiable;
    this.instantiator = instantiator;
    this.kept = kept.isEmpty() ? null : new FieldGroup(kept);
    this.copied = new FieldGroup(copied);
  }

  @Override
  @Nullable Object[] parts(Object original) {
    return copied.read(original);
  }

  @Override
  Object shell(Object original, @Nullable Object[] parts) {
    Object shell = instantiator.next();
    if (kept != null) {
      kept.move(shell, original);
    }
    return shell;
  }

  @Override
  Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    Object copy = requireNonNull(shell);
    copied.write(copy, parts);
    return copy;
  }

  @Override
  boolean isUnmodifiable() {
    return unmodifiable;
  }

  @Override
  boolean addsNothing(Object copy, @Nullable Object[] parts) {
    return true;
  }

  @Override
  Class<?> typeOf(@Nullable Object[] parts, int part) {
    return copied.type(part);
  }

  @Override
  String step(int part) {
    return "." + copied.name(part);
  }
}
