package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.ClassCache;
import io.cuckooclock.internal.objects.Constants;
import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.objects.Layout;
import io.cuckooclock.internal.objects.Treatment;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/** Chooses the sizer for each class. */
final class TypeSizers extends ClassCache<TypeSizer> {
  final Descriptions descriptions;

  TypeSizers(Descriptions descriptions) {
    this.descriptions = descriptions;
  }

  @Override
  protected TypeSizer compute(Class<?> type) {
    if (type.isArray()) {
      return new ArraySizer(type.getComponentType());
    }
    Description description = descriptions.get(type);
    if (description.treatment() == Treatment.SHARED) {
      return (object, walk) -> {};
    }
    return new InstanceSizer(
        description, description.hidesReferences() ? ClosedClasses.sizerFor(description) : null);
  }

  private record ArraySizer(Class<?> componentType) implements TypeSizer {
    @Override
    public void weigh(Object array, SizeWalk walk) {
      walk.charge(Layout.current().arraySize(componentType, Array.getLength(array)));
      if (array instanceof Object[] elements) {
        walk.addAll(elements);
      }
    }
  }

  /** Charges an instance, follows the fields that can be read, and leaves the rest to a model. */
  private static final class InstanceSizer implements TypeSizer {
    /** Of an interned class, so many instances are taken to be shared at first sight. */
    private static final int TRUSTED = 16;

    private static final int QUARTER_HOUR = 15 * 60;

    private final long size;
    private final Field[] references;
    private final @Nullable TypeSizer hidden;
    private final Constants constants;
    private final @Nullable Field mapKey;
    private final boolean reused;
    private final AtomicBoolean interned;
    private final AtomicIntegerArray trusted = new AtomicIntegerArray(TRUSTED);

    InstanceSizer(Description description, @Nullable TypeSizer hidden) {
      this.size = description.instanceSize();
      this.references = description.references().toArray(new Field[0]);
      this.hidden = hidden;
      this.constants = description.constants();
      this.mapKey =
          Map.Entry.class.isAssignableFrom(description.type()) ? description.field("key") : null;
      this.reused = description.treatment() == Treatment.REUSED;
      this.interned = description.interned();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // both fields are the description's
    public void weigh(Object object, SizeWalk walk) {
      if (walk.isConstant(object, constants) || isShared(object, walk)) {
        return;
      }
      walk.charge(size);
      for (Field field : references) {
        Object part = Description.read(field, object);
        if (part != null && !walk.isConstant(part, constants)) {
          if (field == mapKey) {
            walk.addName(part);
          } else {
            walk.add(part);
          }
        }
      }
      if (hidden != null) {
        hidden.weigh(object, walk);
      }
    }

    private boolean isShared(Object object, SizeWalk walk) {
      if (reused && object instanceof ZoneOffset offset) {
        return offset.getTotalSeconds() % QUARTER_HOUR == 0; // the JDK keeps these
      }
      return interned.get()
          ? isTrusted(object) || walk.isSeenElsewhere(object)
          : reused && walk.isSeenElsewhere(object);
    }

    /** They are known by their identity hash, so that none is kept alive. */
    private boolean isTrusted(Object object) {
      int identity = System.identityHashCode(object);
      for (int i = 0; i < TRUSTED; i++) {
        if (trusted.get(i) == identity
            || (trusted.get(i) == 0 && trusted.compareAndSet(i, 0, identity))) {
          return true;
        }
      }
      return false;
    }
  }
}
