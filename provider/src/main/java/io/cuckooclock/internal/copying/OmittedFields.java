package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Constants;
import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.objects.Hooks;
import io.cuckooclock.internal.objects.Immutability;
import io.cuckooclock.internal.objects.Treatment;
import java.io.Externalizable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields that serialization leaves out of a class, though a copy needs them.
 *
 * <p>Those of a superclass that is not serializable are <em>carried</em>: copied like any other,
 * unless that fails, when they keep what the constructor gave them. A transient field is restored
 * only if it is still null and held a constant, or a lambda that captures nothing mutable: neither
 * can lead back into the original.
 */
final class OmittedFields {
  /** Stands for the copy of a carried field that cannot be copied. */
  static final Object UNCOPIED = new Object();

  final List<Field> carried;
  private final Field[] transients;
  private final Constants constants;

  private OmittedFields(List<Field> carried, List<Field> transients, Constants constants) {
    this.carried = carried;
    this.transients = transients.toArray(new Field[0]);
    this.constants = constants;
  }

  /** Returns null if there are none, or if the class answers for all of its state itself. */
  static @Nullable OmittedFields of(Description description, Descriptions descriptions) {
    Class<?> type = description.type();
    if (!description.isSerializable()) {
      return null;
    }
    boolean writesItsOwn =
        description.hasHooks()
            && (Externalizable.class.isAssignableFrom(type) || Hooks.replaces(type));
    List<Field> carried = new ArrayList<>();
    List<Field> transients = new ArrayList<>();
    for (Field field : description.fields()) {
      Treatment rule = descriptions.treatmentOf(field);
      if (Instantiator.isSerial(field) || rule == Treatment.DROPPED) {
        continue;
      }
      if (rule == Treatment.STRUCTURAL || !Modifier.isTransient(field.getModifiers())) {
        if (!writesItsOwn) {
          carried.add(field);
        }
      } else if (!field.getType().isPrimitive()) {
        transients.add(field);
      }
    }
    return carried.isEmpty() && transients.isEmpty()
        ? null
        : new OmittedFields(carried, transients, description.constants());
  }

  boolean hasTransient() {
    return transients.length > 0;
  }

  /** Returns whether a copy of this instance will lack something. */
  boolean anyIn(Object original, TypeCopiers copiers) {
    for (Field field : transients) {
      if (isRestored(Description.read(field, original), copiers.descriptions)) {
        return true;
      }
    }
    return !carried.isEmpty();
  }

  void restoreTransient(Object original, Object copy, TypeCopiers copiers) {
    for (Field field : transients) {
      Object held = Description.read(field, original);
      if (isRestored(held, copiers.descriptions) && Description.read(field, copy) == null) {
        write(field, copy, held);
      }
    }
  }

  static void write(Field field, Object target, @Nullable Object value) {
    try {
      field.set(target, value);
    } catch (IllegalAccessException e) {
      throw CopyErrors.unchecked(e);
    }
  }

  private boolean isRestored(@Nullable Object held, Descriptions descriptions) {
    if (held == null) {
      return false;
    } else if (held instanceof Enum<?> || constants.contains(held, descriptions)) {
      return true;
    } else if (held.getClass().isArray() || TypeCopiers.isCommon(held.getClass())) {
      return false;
    }
    Description description = descriptions.get(held.getClass());
    if (description.isLambda()) {
      return Immutability.isDeep(held, descriptions);
    }
    return description.isSentinel() || description.constants().contains(held, descriptions);
  }
}
