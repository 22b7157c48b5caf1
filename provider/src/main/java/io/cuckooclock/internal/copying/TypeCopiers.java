package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.ClassCache;
import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.objects.Treatment;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Chooses the copier for each class. */
final class TypeCopiers extends ClassCache<TypeCopier> {
  /** From this release on, the JVM warns when reflection writes a final field. */
  private static final int FINAL_MEANS_FINAL = 26;

  private final Descriptions descriptions;
  private final boolean sparesFinalFields;

  TypeCopiers(Descriptions descriptions) {
    this(descriptions, Runtime.version().feature() >= FINAL_MEANS_FINAL);
  }

  TypeCopiers(Descriptions descriptions, boolean sparesFinalFields) {
    this.descriptions = descriptions;
    this.sparesFinalFields = sparesFinalFields;
  }

  /** Returns the copier for an object; for the commonest column values, with no look-up. */
  TypeCopier of(Object object) {
    Class<?> type = object.getClass();
    return isCommon(type) ? TypeCopier.KEPT : get(type);
  }

  /** Returns whether the class is among the immutable ones that most columns and fields hold. */
  static boolean isCommon(Class<?> type) {
    return type == String.class
        || type == Long.class
        || type == Integer.class
        || type == Boolean.class
        || type == Double.class
        || type == BigDecimal.class
        || type == LocalDate.class
        || type == LocalDateTime.class
        || type == Instant.class
        || type == UUID.class;
  }

  /** Returns whether the class has no fields and a {@code readResolve}. */
  boolean isSentinel(Class<?> type) {
    Description description = descriptions.get(type);
    return description.treatment() == Treatment.SHARED && description.hasHooks();
  }

  @Override
  protected TypeCopier compute(Class<?> type) {
    if (type.isArray()) {
      return type.getComponentType().isPrimitive()
          ? LeafCopier.PRIMITIVE_ARRAYS
          : new ArrayCopier();
    }
    Description description = descriptions.get(type);
    if (neverChanges(description, new HashSet<>())) {
      return TypeCopier.KEPT;
    } else if (description.closedBase() != null) {
      TypeCopier model = JdkCopiers.of(type, this);
      return model != null ? model : TypeCopier.SERIALIZED;
    } else if (description.treatment() == Treatment.REBUILT) {
      return ConstructorCopier.of(description);
    } else if (description.hasHooks()) {
      return TypeCopier.SERIALIZED;
    } else if (type.isRecord()) {
      return ConstructorCopier.of(description);
    }
    return fieldCopier(description);
  }

  private TypeCopier fieldCopier(Description description) {
    Instantiator instantiator = Instantiator.of(description);
    if (instantiator == null) {
      return TypeCopier.SERIALIZED;
    }
    List<Field> needed = new ArrayList<>();
    List<Field> kept = new ArrayList<>();
    List<Field> parts = new ArrayList<>();
    boolean anyFinal = false;
    for (Field field : description.fields()) {
      if (instantiator.needs(field)) {
        (holdsOnlyKept(field, new HashSet<>()) ? kept : parts).add(field);
        needed.add(field);
        anyFinal |= Modifier.isFinal(field.getModifiers());
      }
    }
    TypeCopier sparing =
        sparesFinalFields && anyFinal && instantiator.serial()
            ? FinalFieldCopier.of(instantiator, needed)
            : null;
    return sparing != null ? sparing : new FieldCopier(instantiator, kept, parts);
  }

  /**
   * Returns whether every instance can stand for its own copy.
   *
   * @param assumed the classes that are being examined; one that leads back to itself through final
   *     fields is no less immutable for it
   */
  private boolean neverChanges(Description description, Set<Class<?>> assumed) {
    Treatment treatment = description.treatment();
    if (treatment == Treatment.IMMUTABLE
        || treatment == Treatment.SHARED
        || !assumed.add(description.type())) {
      return true;
    }
    if (description.closedBase() != null || description.hasHooks()) {
      return false;
    }
    for (Field field : description.fields()) {
      boolean dropped = description.isSerializable() && !Instantiator.isSerial(field);
      if (dropped || !Modifier.isFinal(field.getModifiers()) || !holdsOnlyKept(field, assumed)) {
        return false;
      }
    }
    return true;
  }

  private boolean holdsOnlyKept(Field field, Set<Class<?>> assumed) {
    Class<?> declared = field.getType();
    if (declared.isPrimitive() || declared.isEnum()) {
      return true;
    }
    return !declared.isArray()
        && Modifier.isFinal(declared.getModifiers())
        && neverChanges(descriptions.get(declared), assumed);
  }
}
