package io.cuckooclock.corpus;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.cache.CacheManager;
import org.openjdk.jol.vm.VM;

/** What a cache comes to hold by a write, with sizes and fields from JOL. */
final class Retained {
  private static final Map<Class<?>, List<Long>> REFERENCES = new HashMap<>();

  private Retained() {}

  /** Returns the bytes of the objects that the cache reaches after the write and not before. */
  static long by(Object cache, Runnable write) {
    reachedFrom(cache); // loads classes, which leaves strings behind in what a value may lead to
    Set<Object> before = reachedFrom(cache);
    write.run();
    return reachedFrom(cache).stream()
        .filter(object -> !before.contains(object))
        .mapToLong(VM.current()::sizeOf)
        .sum();
  }

  private static Set<Object> reachedFrom(Object root) {
    Set<Object> reached = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> waiting = new ArrayDeque<>(List.of(root));
    while (!waiting.isEmpty()) {
      Object object = waiting.pop();
      if (!isOutside(object) && reached.add(object)) {
        for (Object held : heldBy(object)) {
          if (held != null) {
            waiting.push(held);
          }
        }
      }
    }
    return reached;
  }

  /** The JVM's own structures, and what the provider has learned about classes. */
  private static boolean isOutside(Object object) {
    return object instanceof Class<?>
        || object instanceof ClassLoader
        || object instanceof Thread
        || object instanceof CacheManager
        || object.getClass().getName().startsWith("io.cuckooclock.internal.copying")
        || object.getClass().getName().startsWith("io.cuckooclock.internal.weighing");
  }

  private static Object[] heldBy(Object object) {
    if (object instanceof Reference<?> reference) {
      return new Object[] {reference instanceof SoftReference<?> ? reference.get() : null};
    }
    return object instanceof Object[] elements
        ? elements
        : REFERENCES.computeIfAbsent(object.getClass(), Retained::offsets).stream()
            .map(offset -> VM.current().getObject(object, offset))
            .toArray();
  }

  private static List<Long> offsets(Class<?> type) {
    List<Long> offsets =
        type.getSuperclass() == null ? new ArrayList<>() : offsets(type.getSuperclass());
    for (Field field : type.getDeclaredFields()) {
      if (!field.getType().isPrimitive() && !Modifier.isStatic(field.getModifiers())) {
        offsets.add(VM.current().fieldOffset(field));
      }
    }
    return offsets;
  }
}
