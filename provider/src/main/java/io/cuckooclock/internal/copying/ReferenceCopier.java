package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Description;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies a soft or weak reference, so that it refers to the copy of its referent. The parts are the
 * fields of a subclass and then the referent. The copy is in no queue.
 */
final class ReferenceCopier extends TypeCopier {
  private final Constructor<?> constructor;
  private final FieldGroup fields;
  private final int referent;

  private ReferenceCopier(Constructor<?> constructor, List<Field> fields) {
    this.constructor = constructor;
    this.fields = new FieldGroup(fields);
    this.referent = fields.size();
  }

  /** A subclass with closed fields is kept. */
  static TypeCopier of(Description description) {
    Class<?> type = description.type();
    Class<?> base =
        SoftReference.class.isAssignableFrom(type) ? SoftReference.class : WeakReference.class;
    Class<?> closed = description.closedBase();
    if (!base.isAssignableFrom(type) || (closed != base && closed != Reference.class)) {
      return KEPT;
    }
    try {
      Constructor<?> ofBase = base.getConstructor(Object.class);
      Constructor<?> constructor = type == base ? ofBase : SerialFactory.constructor(type, ofBase);
      return constructor == null ? KEPT : new ReferenceCopier(constructor, description.fields());
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  @Nullable Object[] parts(Object original) {
    @Nullable Object[] parts = Arrays.copyOf(fields.read(original), referent + 1);
    parts[referent] = ((Reference<?>) original).get();
    return parts;
  }

  @Override
  Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    try {
      Object copy = constructor.newInstance(parts[referent]);
      fields.write(copy, Arrays.copyOf(parts, referent));
      return copy;
    } catch (ReflectiveOperationException e) {
      throw CopyErrors.unchecked(e);
    }
  }

  @Override
  boolean isUnmodifiable() {
    return referent == 0;
  }

  @Override
  String step(int part) {
    return part == referent ? ".get()" : "." + fields.name(part);
  }
}
