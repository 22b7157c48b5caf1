package io.cuckooclock.internal.copying;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies a serializable class on a JVM that warns when reflection writes a final field. The JDK's
 * own deserialization code writes them, fed from a stream that only hands out values by name.
 */
final class FinalFieldCopier extends TypeCopier {
  private final Instantiator instantiator;
  private final FieldGroup fields;
  private final List<Level> levels;
  private final boolean unmodifiable;

  /** One class of the hierarchy: how to set its fields, and where each is among the parts. */
  private record Level(Class<?> type, MethodHandle readObject, Map<String, Integer> positions) {}

  private FinalFieldCopier(
      Instantiator instantiator, List<Field> fields, List<Level> levels, boolean unmodifiable) {
    this.unmodifiable = unmodifiable;
    this.instantiator = instantiator;
    this.fields = new FieldGroup(fields);
    this.levels = levels;
  }

  /** Returns null on a JVM that does not offer this. The fields come grouped by class. */
  static @Nullable TypeCopier of(
      Instantiator instantiator, List<Field> fields, boolean unmodifiable) {
    List<Level> levels = new ArrayList<>();
    Level level = null;
    for (int i = 0; i < fields.size(); i++) {
      Class<?> owner = fields.get(i).getDeclaringClass();
      if (level == null || level.type() != owner) {
        MethodHandle readObject = SerialFactory.defaultReadObject(owner);
        if (readObject == null) {
          return null;
        }
        level = new Level(owner, readObject, new HashMap<>());
        levels.add(level);
      }
      level.positions().put(fields.get(i).getName(), i);
    }
    return new FinalFieldCopier(instantiator, fields, levels, unmodifiable);
  }

  @Override
  @Nullable Object[] parts(Object original) {
    return fields.read(original);
  }

  @Override
  Object shell(Object original, @Nullable Object[] parts) {
    return instantiator.next();
  }

  @Override
  Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    try {
      for (Level level : levels) {
        level.readObject().invoke(shell, new Feed(new Values(level, parts)));
      }
    } catch (Throwable e) {
      throw CopyErrors.unchecked(e);
    }
    return requireNonNull(shell);
  }

  @Override
  boolean isUnmodifiable() {
    return unmodifiable;
  }

  @Override
  Class<?> typeOf(@Nullable Object[] parts, int part) {
    return fields.type(part);
  }

  @Override
  String step(int part) {
    return "." + fields.name(part);
  }

  private static final class Feed extends ObjectInputStream {
    private final GetField values;

    Feed(GetField values) throws IOException {
      this.values = values;
    }

    @Override
    public GetField readFields() {
      return values;
    }
  }

  private static final class Values extends ObjectInputStream.GetField {
    private final Level level;
    private final @Nullable Object[] parts;

    Values(Level level, @Nullable Object[] parts) {
      this.level = level;
      this.parts = parts;
    }

    @Override
    public ObjectStreamClass getObjectStreamClass() {
      return ObjectStreamClass.lookup(level.type());
    }

    @Override
    public boolean defaulted(String name) {
      return false;
    }

    @Override
    public @Nullable Object get(String name, @Nullable Object otherwise) {
      return parts[requireNonNull(level.positions().get(name))];
    }

    @Override
    public boolean get(String name, boolean otherwise) {
      return (Boolean) box(name);
    }

    @Override
    public byte get(String name, byte otherwise) {
      return (Byte) box(name);
    }

    @Override
    public char get(String name, char otherwise) {
      return (Character) box(name);
    }

    @Override
    public short get(String name, short otherwise) {
      return (Short) box(name);
    }

    @Override
    public int get(String name, int otherwise) {
      return (Integer) box(name);
    }

    @Override
    public long get(String name, long otherwise) {
      return (Long) box(name);
    }

    @Override
    public float get(String name, float otherwise) {
      return (Float) box(name);
    }

    @Override
    public double get(String name, double otherwise) {
      return (Double) box(name);
    }

    private Object box(String name) {
      return requireNonNull(get(name, null));
    }
  }
}
