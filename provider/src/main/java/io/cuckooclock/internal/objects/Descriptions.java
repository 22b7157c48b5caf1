package io.cuckooclock.internal.objects;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Describes each class once. Thread-safe, and pins no class loader. */
public final class Descriptions extends ClassCache<Description> {
  private static final Descriptions STANDARD = new Descriptions(new Rules(Rules.STANDARD.lines()));

  private final Rules rules;

  Descriptions(Rules rules) {
    this.rules = rules;
  }

  public static Descriptions standard() {
    return STANDARD;
  }

  /** Leaves out the rules for one library, so that a test can show what they prevent. */
  public static Descriptions without(String packagePrefix) {
    return new Descriptions(
        new Rules(Rules.STANDARD.lines().filter(row -> !row.contains(packagePrefix))));
  }

  /** Adds the user's rules, each of which matches names of classes and holds for subtypes too. */
  public static Descriptions with(Predicate<String> shared, Predicate<String> immutable) {
    return new Descriptions(new Rules(Rules.STANDARD.lines(), shared, immutable));
  }

  /** Has no rule but that these types are shared, for a reader whose results must never change. */
  public static Descriptions sharingOnly(Predicate<String> shared) {
    return new Descriptions(new Rules(Stream.empty(), shared, name -> false));
  }

  /** Returns what the rules say about one field. */
  public Treatment treatmentOf(Field field) {
    return rules.of(field);
  }

  @Override
  protected Description compute(Class<?> type) {
    Treatment treatment = rules.of(type);
    if (treatment == Treatment.SHARED) {
      return Description.unread(type, treatment, 0, false);
    }
    try {
      return reflect(type, treatment);
    } catch (LinkageError | SecurityException unreadable) {
      // A member's type is missing, as happens with a library's optional dependencies.
      return Description.unread(type, treatment, Layout.current().instanceSize(0, 0), true);
    }
  }

  private Description reflect(Class<?> type, Treatment ruled) {
    List<Field> fields = new ArrayList<>();
    Class<?> closedBase = null;
    boolean hidesReferences = false;
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      // These two hold only a modification count and cached views, which a copy does without.
      if (level == AbstractList.class || level == AbstractMap.class) {
        continue;
      }
      int position = 0;
      for (Field field : level.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers())) {
          continue;
        }
        if (isOpen(level) && field.trySetAccessible()) {
          fields.add(position++, field);
        } else {
          closedBase = closedBase == null ? level : closedBase;
          hidesReferences |= !field.getType().isPrimitive();
        }
      }
    }
    Treatment treatment = ruled;
    if (fields.isEmpty() && closedBase == null && Hooks.resolves(type)) {
      treatment = Treatment.SHARED; // a sentinel, which its users compare by identity
    } else if (type.isHidden() && type.isSynthetic() && !ruled.isKept()) {
      treatment = Treatment.IMMUTABLE; // a lambda
    }
    return new Description(
        type,
        treatment,
        Layout.current().instanceSize(type),
        List.copyOf(fields),
        references(fields),
        closedBase,
        hidesReferences,
        Hooks.anyIn(type),
        rules.contentMethod(type),
        Constants.of(type, fields),
        new AtomicBoolean(treatment == Treatment.INTERNED));
  }

  /** A public field of a closed class is accessible too, but must not make it look half open. */
  static boolean isOpen(Class<?> type) {
    return type.getModule().isOpen(type.getPackageName(), Descriptions.class.getModule());
  }

  private List<Field> references(List<Field> fields) {
    List<Field> references = new ArrayList<>();
    for (Field field : fields) {
      if (!field.getType().isPrimitive() && !rules.of(field).isKept()) {
        references.add(field);
      }
    }
    return List.copyOf(references);
  }
}
