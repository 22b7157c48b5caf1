package io.cuckooclock.internal.objects;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.openjdk.jol.vm.VM;

/**
 * The true size of an object graph, with sizes and fields from the OpenJDK's Java Object Layout
 * tool. Its own {@code GraphLayout} provokes an exception for every closed field, which takes
 * minutes over these tests.
 */
public final class Jol {
  private static final Map<Class<?>, long[]> OFFSETS = new ConcurrentHashMap<>();

  private Jol() {}

  /** Returns all the bytes that the objects lead to. */
  public static long reachable(Object... roots) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Object> queue = new ArrayList<>(Arrays.asList(roots));
    long bytes = 0;
    while (!queue.isEmpty()) {
      Object object = queue.remove(queue.size() - 1);
      if (object != null && !(object instanceof Class) && seen.add(object)) {
        bytes += VM.current().sizeOf(object);
        if (object instanceof Object[] elements) {
          Collections.addAll(queue, elements);
        }
        for (long offset : OFFSETS.computeIfAbsent(object.getClass(), Jol::referenceOffsets)) {
          queue.add(VM.current().getObject(object, offset));
        }
      }
    }
    return bytes;
  }

  /** Returns the bytes that a value adds to a heap which already holds one like it. */
  public static long own(Object value, Supplier<Object> maker) {
    Object twin = maker.get();
    return reachable(value, twin) - reachable(twin);
  }

  private static long[] referenceOffsets(Class<?> type) {
    return Stream.<Class<?>>iterate(type, level -> level != null, Class::getSuperclass)
        .flatMap(level -> Arrays.stream(level.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive())
        .mapToLong(VM.current()::fieldOffset)
        .toArray();
  }
}
