package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.ClassCache;
import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.objects.Hooks;
import io.cuckooclock.internal.objects.Methods;
import io.cuckooclock.internal.objects.Treatment;
import java.lang.ref.Reference;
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
import org.jspecify.annotations.Nullable;

/** Chooses the copier for each class. */
final class TypeCopiers extends ClassCache<TypeCopier> {
  /** From this release on, the JVM warns when reflection writes a final field. */
  private static final int FINAL_MEANS_FINAL = 26;

  final Descriptions descriptions;
  private final ClassCache<Boolean> replacing = new Replacing();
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

  /** Returns the copier for what another's object refers to, which keeps a constant of either. */
  TypeCopier of(@Nullable Object part, TypeCopier holder) {
    if (part == null) {
      return TypeCopier.KEPT;
    }
    TypeCopier copier = of(part);
    return copier == TypeCopier.KEPT
            || copier.constants.contains(part, descriptions)
            || holder.constants.contains(part, descriptions)
        ? TypeCopier.KEPT
        : copier;
  }

  /** See {@link TypeCopier#copyTree}. */
  Object copyTree(Object part, TypeCopier holder, int depth) {
    TypeCopier copier = of(part, holder);
    return copier == TypeCopier.KEPT ? part : copier.copyTree(part, this, depth);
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

  boolean isSentinel(Class<?> type) {
    return descriptions.get(type).isSentinel();
  }

  /** Returns whether the class has a serial form other than the JDK's own, which lose nothing. */
  boolean replaces(Class<?> type) {
    return type.getClassLoader() != null && replacing.get(type);
  }

  @Override
  protected TypeCopier compute(Class<?> type) {
    if (type.isArray()) {
      return type.getComponentType().isPrimitive()
          ? LeafCopier.PRIMITIVE_ARRAYS
          : new ArrayCopier();
    }
    Description description = descriptions.get(type);
    return neverChanges(description, new HashSet<>())
        ? TypeCopier.KEPT
        : described(choose(description), description);
  }

  private TypeCopier choose(Description description) {
    Class<?> type = description.type();
    Treatment treatment = description.treatment();
    if (treatment == Treatment.UNMODIFIABLE && description.isSerializable()) {
      return new ContentsCopier(description);
    } else if (Reference.class.isAssignableFrom(type)) {
      return ReferenceCopier.of(description);
    }
    TypeCopier copier;
    if (description.closedBase() != null) {
      copier = JdkCopiers.of(type, this);
      if (copier == null && !(sparesFinalFields && anyFinal(description.fields()))) {
        copier = MapSubclassCopier.of(description);
      }
    } else if (treatment == Treatment.SERIALIZED) {
      copier = null;
    } else if (treatment == Treatment.REBUILT || (type.isRecord() && !description.hasHooks())) {
      copier = ConstructorCopier.of(description);
    } else if (treatment == Treatment.STRUCTURAL) {
      copier = everyField(description);
    } else if (replaces(type)) {
      TypeCopier byFields = everyField(description);
      return new SerialCopier(
          description,
          byFields == null ? null : described(byFields, description),
          description.fields().stream().noneMatch(f -> Modifier.isTransient(f.getModifiers())),
          OmittedFields.of(description, descriptions));
    } else {
      copier = description.hasHooks() ? null : fields(description, Instantiator.of(description));
    }
    return copier != null
        ? copier
        : new SerialCopier(description, null, false, OmittedFields.of(description, descriptions));
  }

  private static TypeCopier described(TypeCopier copier, Description description) {
    if (copier != TypeCopier.KEPT) {
      copier.constants = description.constants();
      copier.instanceBytes = description.instanceSize();
      copier.hashesByIdentity = !Methods.overrides(description.type(), "hashCode");
      copier.live = description.treatment() == Treatment.LIVE;
      copier.structural = description.treatment() == Treatment.STRUCTURAL;
    }
    return copier;
  }

  private @Nullable TypeCopier everyField(Description description) {
    return description.type().isRecord()
        ? ConstructorCopier.of(description)
        : fields(description, Instantiator.empty(description.type()));
  }

  private @Nullable TypeCopier fields(
      Description description, @Nullable Instantiator instantiator) {
    if (instantiator == null) {
      return null;
    }
    List<Field> needed = new ArrayList<>();
    List<Field> kept = new ArrayList<>();
    List<Field> parts = new ArrayList<>();
    boolean unmodifiable = true;
    for (Field field : description.fields()) {
      boolean isNeeded =
          instantiator.needs(field) && descriptions.treatmentOf(field) != Treatment.DROPPED;
      if (isNeeded) {
        (holdsOnlyKept(field, new HashSet<>()) ? kept : parts).add(field);
        needed.add(field);
      }
      unmodifiable &= isNeeded && Modifier.isFinal(field.getModifiers());
    }
    TypeCopier copier =
        sparesFinalFields && anyFinal(needed) && needed.stream().allMatch(Instantiator::isSerial)
            ? FinalFieldCopier.of(instantiator, needed, unmodifiable)
            : null;
    int partCount = copier != null ? needed.size() : parts.size();
    if (copier == null) {
      copier = new FieldCopier(instantiator, kept, parts, unmodifiable);
    }
    OmittedFields omitted =
        instantiator.serial() ? OmittedFields.of(description, descriptions) : null;
    if (omitted != null && !omitted.carried.isEmpty()) {
      copier = new CompletingCopier(copier, partCount, omitted.carried);
    }
    copier.omitted = omitted;
    return copier;
  }

  private static boolean anyFinal(List<Field> fields) {
    return fields.stream().anyMatch(field -> Modifier.isFinal(field.getModifiers()));
  }

  /**
   * Returns whether every instance can stand for its own copy.
   *
   * @param assumed the classes that are being examined; one that leads back to itself through final
   *     fields is no less immutable for it
   */
  private boolean neverChanges(Description description, Set<Class<?>> assumed) {
    Treatment treatment = description.treatment();
    if (treatment.isKept() || !assumed.add(description.type())) {
      return true;
    }
    boolean runsHooks =
        treatment == Treatment.SERIALIZED
            || (description.hasHooks() && !replaces(description.type()));
    if (description.closedBase() != null || runsHooks) {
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
    if (declared.isPrimitive()
        || declared.isEnum()
        || descriptions.treatmentOf(field) == Treatment.SHARED) {
      return true;
    }
    return !declared.isArray()
        && Modifier.isFinal(declared.getModifiers())
        && neverChanges(descriptions.get(declared), assumed);
  }

  private static final class Replacing extends ClassCache<Boolean> {
    @Override
    protected Boolean compute(Class<?> type) {
      try {
        return Hooks.replaces(type);
      } catch (LinkageError unreadable) {
        return false;
      }
    }
  }
}
