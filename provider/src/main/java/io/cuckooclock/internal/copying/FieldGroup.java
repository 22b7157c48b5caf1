package io.cuckooclock.internal.copying;

import static java.lang.invoke.MethodType.methodType;

import io.cuckooclock.internal.objects.Description;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some accessible fields of a class, read or written together.
 *
 * <p>It starts with reflection, which costs nothing to set up. An operation that proves hot is
 * folded into one method handle, which takes milliseconds to build and which the JIT compiles to
 * plain loads and stores. The counters and handles are racy: at worst a handle is built twice.
 */
final class FieldGroup {
  static final int HOT = 2_000;

  /** A method handle takes at most 254 arguments. */
  private static final int MOST_FOLDED = 200;

  private final Field[] fields;
  private int uses;
  private @Nullable MethodHandle reader;
  private @Nullable MethodHandle writer;
  private @Nullable MethodHandle mover;

  FieldGroup(List<Field> fields) {
    this.fields = fields.toArray(new Field[0]);
  }

  String name(int index) {
    return fields[index].getName();
  }

  Class<?> type(int index) {
    return fields[index].getType();
  }

  /** Returns the fields' values, primitives boxed. */
  @Nullable Object[] read(Object source) {
    if (fields.length == 0) {
      return TypeCopier.NO_PARTS;
    }
    try {
      MethodHandle folded = reader;
      if (folded != null) {
        return (Object[]) folded.invokeExact(source);
      } else if (isHot()) {
        reader = foldReader();
      }
    } catch (Throwable e) {
      throw CopyErrors.unchecked(e);
    }
    @Nullable Object[] values = new Object[fields.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = Description.read(fields[i], source);
    }
    return values;
  }

  void write(Object target, @Nullable Object[] values) {
    try {
      MethodHandle folded = writer;
      if (folded != null) {
        folded.invokeExact(target, values);
        return;
      } else if (isHot()) {
        writer = foldWriter();
      }
      for (int i = 0; i < values.length; i++) {
        fields[i].set(target, values[i]);
      }
    } catch (Throwable e) {
      throw CopyErrors.unchecked(e);
    }
  }

  /** Gives the target's fields the values of the source's. */
  void move(Object target, Object source) {
    try {
      MethodHandle folded = mover;
      if (folded != null) {
        folded.invokeExact(target, source);
        return;
      } else if (isHot()) {
        mover = foldMover();
      }
      for (Field field : fields) {
        field.set(target, field.get(source));
      }
    } catch (Throwable e) {
      throw CopyErrors.unchecked(e);
    }
  }

  private boolean isHot() {
    return fields.length > 0 && fields.length <= MOST_FOLDED && ++uses > HOT;
  }

  private MethodHandle foldReader() throws IllegalAccessException {
    MethodHandle[] getters = new MethodHandle[fields.length];
    for (int i = 0; i < getters.length; i++) {
      getters[i] = getter(fields[i], Object.class);
    }
    MethodHandle array =
        MethodHandles.identity(Object[].class).asCollector(Object[].class, getters.length);
    return MethodHandles.permuteArguments(
        MethodHandles.filterArguments(array, 0, getters),
        methodType(Object[].class, Object.class),
        new int[getters.length]);
  }

  private MethodHandle foldWriter() throws IllegalAccessException {
    List<MethodHandle> steps = new ArrayList<>();
    for (int i = 0; i < fields.length; i++) {
      MethodHandle element =
          MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, i);
      steps.add(MethodHandles.filterArguments(setter(fields[i], Object.class), 1, element));
    }
    return inSequence(steps);
  }

  private MethodHandle foldMover() throws IllegalAccessException {
    List<MethodHandle> steps = new ArrayList<>();
    for (Field field : fields) {
      Class<?> type = field.getType();
      steps.add(MethodHandles.filterArguments(setter(field, type), 1, getter(field, type)));
    }
    return inSequence(steps);
  }

  /** Halves keep the nesting shallow enough for the JIT to inline all of it. */
  private static MethodHandle inSequence(List<MethodHandle> steps) {
    if (steps.size() == 1) {
      return steps.get(0);
    }
    int half = steps.size() / 2;
    return MethodHandles.foldArguments(
        inSequence(steps.subList(half, steps.size())), inSequence(steps.subList(0, half)));
  }

  private static MethodHandle getter(Field field, Class<?> as) throws IllegalAccessException {
    return MethodHandles.lookup().unreflectGetter(field).asType(methodType(as, Object.class));
  }

  private static MethodHandle setter(Field field, Class<?> as) throws IllegalAccessException {
    return MethodHandles.lookup()
        .unreflectSetter(field)
        .asType(methodType(void.class, Object.class, as));
  }
}
