package io.cuckooclock.internal.objects;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells whether anything that an object leads to can change. In doubt, it can. */
public final class Immutability {
  private static final Object[] NO_PARTS = {};

  private Immutability() {}

  /** Returns whether nothing that the object holds, or as a lambda captures, can change. */
  public static boolean isDeep(Object root, Descriptions descriptions) {
    Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>(4));
    List<@Nullable Object> waiting = new ArrayList<>();
    waiting.add(root);
    while (!waiting.isEmpty()) {
      Object object = waiting.remove(waiting.size() - 1);
      if (object != null && met.add(object)) {
        @Nullable Object[] parts = fixedParts(object, descriptions);
        if (parts == null) {
          return false;
        }
        Collections.addAll(waiting, parts);
      }
    }
    return true;
  }

  /** Returns the parts that still have to be examined, or null if the object itself can change. */
  private static @Nullable Object @Nullable [] fixedParts(
      Object object, Descriptions descriptions) {
    if (object.getClass().isArray()) {
      return Array.getLength(object) == 0 ? NO_PARTS : null;
    }
    Description description = descriptions.get(object.getClass());
    if (description.isLambda()) {
      return description.hidesReferences()
          ? captured(object, description)
          : fields(object, description);
    } else if (description.treatment().isKept()) {
      return NO_PARTS;
    } else if (description.treatment() == Treatment.UNMODIFIABLE) {
      return Contents.ofUnmodifiable(object, description);
    }
    return description.closedBase() == null ? fields(object, description) : ofTheJdk(object);
  }

  private static @Nullable Object @Nullable [] fields(Object object, Description description) {
    for (Field field : description.fields()) {
      if (!Modifier.isFinal(field.getModifiers())) {
        return null;
      }
    }
    return description.references().stream().map(f -> Description.read(f, object)).toArray();
  }

  /** One of the JDK's lambdas shows what it captures only in its serial form: the one array. */
  private static @Nullable Object @Nullable [] captured(Object lambda, Description description) {
    if (description.isSerializable()) {
      for (Object referent : SerialView.of(lambda).referents()) {
        if (referent instanceof Object[] arguments) {
          return arguments;
        }
      }
    }
    return null;
  }

  private static @Nullable Object @Nullable [] ofTheJdk(Object object) {
    String name = object.getClass().getName();
    if (object instanceof Optional<?> optional) {
      return new Object[] {optional.orElse(null)};
    } else if (name.equals("java.util.Arrays$ArrayList")) {
      return ((List<?>) object).isEmpty() ? NO_PARTS : null;
    } else if (!name.startsWith("java.util.ImmutableCollections$")
        && !name.startsWith("java.util.Collections$Singleton")) {
      return null;
    } else if (object instanceof Map<?, ?> map) {
      return Contents.of(map);
    }
    return object instanceof Collection<?> collection ? Contents.of(collection) : null;
  }
}
