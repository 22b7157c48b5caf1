package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Hooks;
import io.cuckooclock.internal.objects.Layout;
import io.cuckooclock.internal.objects.Methods;
import io.cuckooclock.internal.objects.SerialView;
import io.cuckooclock.internal.objects.Treatment;
import io.cuckooclock.internal.support.Log;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how to weigh the references that a class hides: by a model, else by what serialization
 * shows, else not at all, which is logged.
 */
final class ClosedClasses {
  /** What models call. A subclass that overrides one of them might load data when it is called. */
  private static final Set<String> CALLED_BY_MODELS =
      Set.of(
          "bitLength",
          "clone",
          "comparator",
          "forEach",
          "getKey",
          "getPath",
          "getValue",
          "remainingCapacity",
          "size",
          "spliterator",
          "toArray",
          "unscaledValue");

  /** More than the stream of a collection takes besides a byte for each element. */
  private static final int STREAM_OVERHEAD = 32;

  private ClosedClasses() {}

  /** Returns the sizer for all but the instance itself and its readable fields, if there is one. */
  static @Nullable TypeSizer sizerFor(Description description) {
    Class<?> type = description.type();
    if (type.isHidden()) {
      return null; // one of the JDK's own lambdas, such as a comparator
    }
    Class<?> base = type;
    TypeSizer model = modelOf(base);
    while (model == null && base != description.closedBase() && base.getSuperclass() != null) {
      base = base.getSuperclass();
      model = modelOf(base);
    }
    if (model != null && !Methods.anyOverridden(type, base, CALLED_BY_MODELS)) {
      return model;
    }
    if (description.treatment() == Treatment.REUSED) {
      return null; // what it hides belongs to its class, or to its provider
    } else if (description.isSerializable()) {
      if (hidesBulk(description)) {
        warnOfOpaque(description, "only for what it serializes");
      }
      return new SerialFormSizer(
          description, model instanceof CollectionModel known ? known : null);
    }
    warnOfOpaque(description, description.instanceSize() + " bytes whatever it holds");
    return null;
  }

  private static @Nullable TypeSizer modelOf(Class<?> type) {
    TypeSizer model = CollectionModel.of(type);
    return model != null ? model : ValueModels.of(type);
  }

  /**
   * Returns whether a closed class keeps arrays or collections that it does not write. Those of
   * {@code java.base} keep only small tables there, which they can compute again.
   */
  private static boolean hidesBulk(Description description) {
    for (Class<?> level = description.closedBase(); level != null; level = level.getSuperclass()) {
      if (level.getModule() != Object.class.getModule() && !Hooks.writesItself(level)) {
        for (Field field : level.getDeclaredFields()) {
          Class<?> type = field.getType();
          if ((field.getModifiers() & (Modifier.TRANSIENT | Modifier.STATIC)) == Modifier.TRANSIENT
              && (type.isArray()
                  || Collection.class.isAssignableFrom(type)
                  || Map.class.isAssignableFrom(type))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static void warnOfOpaque(Description description, String charge) {
    Log.warn(
        "Cannot see inside "
            + description.type().getName()
            + ", so each one is charged "
            + charge
            + ", and a budget may be exceeded. Give the cache a"
            + " Weigher, or open the class's package to CuckooClock.");
  }

  /**
   * Weighs what an object writes when serialized. What it writes beyond its own size must come from
   * a structure that it hides, which is known if it extends a modelled collection.
   */
  private record SerialFormSizer(Description description, @Nullable CollectionModel base)
      implements TypeSizer {
    @Override
    public void weigh(Object object, SizeWalk walk) {
      if (!walk.maySerialize()) {
        return;
      }
      SerialView view = SerialView.of(object);
      int referents = view.referents().size();
      if (base != null) {
        long written = Math.max(referents, view.bytes() - STREAM_OVERHEAD);
        long size = object instanceof Map ? written / 2 : written;
        walk.charge(base.structure((int) Math.min(size, Integer.MAX_VALUE)));
      } else {
        long slots = (Layout.current().slotSize(Object.class) - 1L) * referents;
        walk.charge(Math.max(0, view.bytes() + slots - description.instanceSize()));
      }
      walk.addAll(view.referents().toArray());
    }
  }
}
