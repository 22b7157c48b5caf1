package io.cuckooclock.internal.copying;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.objects.Description;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies a record, or a class that is built like one, through its canonical constructor. */
final class ConstructorCopier extends TypeCopier {
  private final Constructor<?> constructor;
  private final FieldGroup components;
  private final Class<?>[] types;

  private ConstructorCopier(Constructor<?> constructor, List<Field> components) {
    this.constructor = constructor;
    this.components = new FieldGroup(components);
    this.types = constructor.getParameterTypes();
  }

  /** Falls back on serialization for a class that has no such constructor. */
  static TypeCopier of(Description description) {
    List<Field> components = components(description);
    List<Class<?>> types = new ArrayList<>();
    for (Field field : components) {
      types.add(field.getType());
    }
    try {
      Constructor<?> constructor =
          description.type().getDeclaredConstructor(types.toArray(new Class<?>[0]));
      constructor.setAccessible(true);
      return new ConstructorCopier(constructor, components);
    } catch (NoSuchMethodException none) {
      return new SerialCopier(description, null, false, null);
    }
  }

  /** Reflection promises an order for a record's components, but none for its fields. */
  private static List<Field> components(Description description) {
    List<Field> components = new ArrayList<>();
    if (description.type().isRecord()) {
      for (RecordComponent component : description.type().getRecordComponents()) {
        components.add(requireNonNull(description.field(component.getName())));
      }
    } else {
      components.addAll(description.fields());
      components.removeIf(field -> Modifier.isTransient(field.getModifiers()));
    }
    return components;
  }

  @Override
  @Nullable Object[] parts(Object original) {
    return components.read(original);
  }

  @Override
  Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    try {
      return constructor.newInstance(parts);
    } catch (ReflectiveOperationException e) {
      throw CopyErrors.unchecked(e);
    }
  }

  @Override
  boolean isUnmodifiable() {
    return true;
  }

  /** A constructor that makes a defensive copy of an incomplete part would lose its contents. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  boolean holds(Object copy, @Nullable Object[] parts) {
    @Nullable Object[] held = components.read(copy);
    for (int i = 0; i < parts.length; i++) {
      if (held[i] != parts[i] && !types[i].isPrimitive()) {
        return false;
      }
    }
    return true;
  }

  @Override
  boolean addsNothing(Object copy, @Nullable Object[] parts) {
    return holds(copy, parts);
  }

  @Override
  Class<?> typeOf(@Nullable Object[] parts, int part) {
    return types[part];
  }

  @Override
  String step(int part) {
    return "." + components.name(part);
  }
}
