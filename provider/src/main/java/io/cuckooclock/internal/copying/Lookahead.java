package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Contents;
import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Methods;
import io.cuckooclock.internal.objects.SerialView;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects that one stream is about to meet. A stream calls {@code writeReplace} before it
 * asks about an object, so one whose serial form is to be avoided has to be known beforehand.
 * Finding too many costs only time. Nothing lazy is loaded.
 */
final class Lookahead {
  private static final Set<String> READERS = Set.of("size", "forEach", "spliterator", "toArray");

  private final Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>(8));

  /** Returns the wanted objects that the root leads to, each once in the life of the stream. */
  List<Object> from(Object root, Plan plan, BiPredicate<Object, TypeCopier> wanted) {
    List<Object> found = new ArrayList<>(0);
    List<Object> waiting = new ArrayList<>();
    if (met.add(root)) {
      waiting.add(root);
    }
    while (!waiting.isEmpty()) {
      Object holder = waiting.remove(waiting.size() - 1);
      TypeCopier holderCopier = plan.copiers.of(holder);
      if (met.size() > plan.limit / Long.BYTES || holderCopier.leastBytes(holder) > plan.limit) {
        throw new Abort.TooLarge();
      }
      for (Object held : heldBy(holder, holderCopier, plan.copiers)) {
        if (held == null || TypeCopiers.isCommon(held.getClass()) || !met.add(held)) {
          continue;
        }
        TypeCopier copier = plan.copiers.of(held, holderCopier);
        if (wanted.test(held, copier)) {
          found.add(held);
        } else if (copier != TypeCopier.KEPT && isWritten(held, holder)) {
          waiting.add(held);
        }
      }
    }
    return found;
  }

  /** A collection's hook writes what its own nodes hold, though they are not serializable. */
  private static boolean isWritten(Object held, Object holder) {
    return held instanceof Serializable
        || holder instanceof Object[]
        || held.getClass().getPackageName().equals(holder.getClass().getPackageName())
        || held instanceof Map.Entry<?, ?>;
  }

  private static List<@Nullable Object> heldBy(
      Object holder, TypeCopier copier, TypeCopiers copiers) {
    List<@Nullable Object> held = new ArrayList<>();
    @Nullable Object[] parts = copier.parts(holder);
    if (parts == null) {
      Description description = copiers.descriptions.get(holder.getClass());
      for (Field field : description.references()) {
        held.add(Description.read(field, holder));
      }
      Class<?> base = description.closedBase();
      parts = base == null ? TypeCopier.NO_PARTS : hiddenIn(holder, base);
    }
    Collections.addAll(held, parts);
    return held;
  }

  private static @Nullable Object[] hiddenIn(Object holder, Class<?> base) {
    if (holder instanceof AtomicReference<?> reference) {
      return new Object[] {reference.get()};
    } else if (holder instanceof Proxy) {
      return new Object[] {Proxy.getInvocationHandler(holder)};
    } else if (holder instanceof Throwable thrown && base.getClassLoader() == null) {
      return new Object[] {thrown.getCause()};
    } else if (base.getEnclosingClass() == Collections.class) {
      return SerialView.of(holder).referents().toArray();
    } else if (base.getClassLoader() != null
        || !Modifier.isPublic(base.getModifiers())
        || Methods.anyOverridden(holder.getClass(), base, READERS)) {
      return TypeCopier.NO_PARTS;
    } else if (holder instanceof Map<?, ?> map && Map.class.isAssignableFrom(base)) {
      return Contents.of(map);
    } else if (holder instanceof Map.Entry<?, ?> entry && Map.Entry.class.isAssignableFrom(base)) {
      return new Object[] {entry.getKey(), entry.getValue()};
    }
    return holder instanceof Collection<?> collection && Collection.class.isAssignableFrom(base)
        ? Contents.of(collection)
        : TypeCopier.NO_PARTS;
  }
}
