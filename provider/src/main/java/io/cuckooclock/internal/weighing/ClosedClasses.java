package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Layout;
import io.cuckooclock.internal.objects.SerialView;
import java.lang.System.Logger.Level;
import java.lang.reflect.Method;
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
    if (model != null && !overridesModel(type, base)) {
      return model;
    }
    if (description.isSerializable()) {
      return new SerialFormSizer(
          description, model instanceof CollectionModel known ? known : null);
    }
    warnOfOpaque(description);
    return null;
  }

  private static @Nullable TypeSizer modelOf(Class<?> type) {
    TypeSizer model = CollectionModel.of(type);
    return model != null ? model : ValueModels.of(type);
  }

  private static boolean overridesModel(Class<?> type, Class<?> base) {
    for (Class<?> level = type; level != base; level = level.getSuperclass()) {
      if (level.getClassLoader() != null) {
        for (Method method : level.getDeclaredMethods()) {
          if (CALLED_BY_MODELS.contains(method.getName())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static void warnOfOpaque(Description description) {
    System.getLogger("io.cuckooclock")
        .log(
            Level.WARNING,
            "Cannot see inside "
                + description.type().getName()
                + ", so each one is charged "
                + description.instanceSize()
                + " bytes whatever it holds, and a budget may be exceeded. Give the cache a"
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
