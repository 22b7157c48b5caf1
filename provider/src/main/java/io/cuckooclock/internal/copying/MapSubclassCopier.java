package io.cuckooclock.internal.copying;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Methods;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies an open subclass of {@code LinkedHashMap} whose keys are plain values, by replacing the
 * fields and values of its clone. Like deserialization, that calls none of the subclass's code. The
 * parts are the fields and then the values.
 */
final class MapSubclassCopier extends TypeCopier {
  private static final Set<String> CALLED_OR_HOOKS =
      Set.of(
          "clone",
          "size",
          "entrySet",
          "forEach",
          "replaceAll",
          "writeObject",
          "readObject",
          "writeReplace",
          "readResolve",
          "writeExternal");

  private final FieldGroup fields;
  private final int firstValue;

  private MapSubclassCopier(List<Field> fields) {
    this.fields = new FieldGroup(fields);
    this.firstValue = fields.size();
  }

  static @Nullable TypeCopier of(Description description) {
    boolean plain =
        description.closedBase() == LinkedHashMap.class
            && description.fields().stream().allMatch(Instantiator::isSerial)
            && !Methods.anyOverridden(description.type(), LinkedHashMap.class, CALLED_OR_HOOKS);
    return plain ? new MapSubclassCopier(description.references()) : null;
  }

  @Override
  @Nullable Object @Nullable [] parts(Object original) {
    LinkedHashMap<?, ?> map = (LinkedHashMap<?, ?>) original;
    List<@Nullable Object> parts = new ArrayList<>(firstValue + map.size());
    Collections.addAll(parts, fields.read(original));
    map.forEach(
        (key, value) -> {
          if (key == null || key instanceof Enum<?> || TypeCopiers.isCommon(key.getClass())) {
            parts.add(value);
          }
        });
    return parts.size() == firstValue + map.size() ? parts.toArray() : null;
  }

  @Override
  long leastBytes(Object original) {
    return instanceBytes + slotBytes(original);
  }

  @Override
  Object shell(Object original, @Nullable Object[] parts) {
    LinkedHashMap<?, ?> shell = (LinkedHashMap<?, ?>) ((LinkedHashMap<?, ?>) original).clone();
    if (firstValue + shell.size() != parts.length) {
      throw new ConcurrentModificationException();
    }
    return shell;
  }

  @Override
  @SuppressWarnings("unchecked") // the shell holds whatever its original does
  Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    var copy = (LinkedHashMap<@Nullable Object, @Nullable Object>) requireNonNull(shell);
    fields.write(copy, Arrays.copyOf(parts, firstValue));
    int[] next = {firstValue};
    copy.replaceAll((key, value) -> parts[next[0]++]);
    return copy;
  }

  @Override
  Class<?> typeOf(@Nullable Object[] parts, int part) {
    return part < firstValue ? fields.type(part) : Object.class;
  }

  @Override
  String step(int part) {
    return part < firstValue
        ? "." + fields.name(part)
        : Arrangement.MAP.step(2 * (part - firstValue) + 1);
  }
}
