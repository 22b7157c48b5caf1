package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.ClassCache;
import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.objects.Layout;
import io.cuckooclock.internal.objects.Treatment;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Chooses the scale for each class. */
final class Scales extends ClassCache<Scale> {
  private final Descriptions descriptions;

  Scales(Descriptions descriptions) {
    this.descriptions = descriptions;
  }

  @Override
  protected Scale compute(Class<?> type) {
    if (type.isArray()) {
      return new ArrayScale(type.getComponentType());
    }
    Description description = descriptions.get(type);
    if (description.treatment() == Treatment.SHARED) {
      return new InstanceScale(0, new Field[0], null);
    }
    return new InstanceScale(
        description.instanceSize(),
        description.references().toArray(new Field[0]),
        description.hidesReferences() ? ClosedClasses.scaleFor(description) : null);
  }

  private record ArrayScale(Class<?> componentType) implements Scale {
    @Override
    public void weigh(Object array, Tally tally) {
      tally.charge(Layout.current().arraySize(componentType, Array.getLength(array)));
      if (array instanceof Object[] elements) {
        tally.addAll(elements);
      }
    }
  }

  /** Charges an instance, follows the fields that can be read, and leaves the rest to a model. */
  private static final class InstanceScale implements Scale {
    private final long size;
    private final Field[] references;
    private final @Nullable Scale hidden;

    InstanceScale(long size, Field[] references, @Nullable Scale hidden) {
      this.size = size;
      this.references = references;
      this.hidden = hidden;
    }

    @Override
    public void weigh(Object object, Tally tally) {
      tally.charge(size);
      for (Field field : references) {
        tally.add(Description.read(field, object));
      }
      if (hidden != null) {
        hidden.weigh(object, tally);
      }
    }
  }
}
