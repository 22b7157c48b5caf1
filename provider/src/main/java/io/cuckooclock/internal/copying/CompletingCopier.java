package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Description;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies a serializable class by its fields, with its {@link OmittedFields}. The carried ones are
 * further parts, after those that serialization would write.
 */
final class CompletingCopier extends TypeCopier {
  private final TypeCopier serial;
  private final int serialParts;
  private final List<Field> carried;

  CompletingCopier(TypeCopier serial, int serialParts, List<Field> carried) {
    this.serial = serial;
    this.serialParts = serialParts;
    this.carried = carried;
  }

  @Override
  @Nullable Object @Nullable [] parts(Object original) {
    @Nullable Object[] parts = serial.parts(original);
    if (parts == null) {
      return null;
    }
    parts = Arrays.copyOf(parts, serialParts + carried.size());
    for (int i = serialParts; i < parts.length; i++) {
      parts[i] = Description.read(carried.get(i - serialParts), original);
    }
    return parts;
  }

  @Override
  @Nullable Object shell(Object original, @Nullable Object[] parts) {
    return serial.shell(original, parts);
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    Object copy = serial.finish(original, shell, Arrays.copyOf(parts, serialParts));
    for (int i = serialParts; i < parts.length; i++) {
      if (parts[i] != OmittedFields.UNCOPIED) {
        OmittedFields.write(carried.get(i - serialParts), copy, parts[i]);
      }
    }
    return copy;
  }

  @Override
  @Nullable Field optionalField(int part) {
    return part < serialParts ? null : carried.get(part - serialParts);
  }

  @Override
  Class<?> typeOf(@Nullable Object[] parts, int part) {
    return part < serialParts
        ? serial.typeOf(parts, part)
        : carried.get(part - serialParts).getType();
  }

  @Override
  String step(int part) {
    return part < serialParts ? serial.step(part) : "." + carried.get(part - serialParts).getName();
  }
}
