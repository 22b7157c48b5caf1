package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.ClassCache;
import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.objects.Layout;
import io.cuckooclock.internal.objects.Treatment;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Chooses the sizer for each class. */
final class TypeSizers extends ClassCache<TypeSizer> {
  private final Descriptions descriptions;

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
      return new InstanceSizer(0, new Field[0], null);
    }
    return new InstanceSizer(
        description.instanceSize(),
        description.references().toArray(new Field[0]),
        description.hidesReferences() ? ClosedClasses.sizerFor(description) : null);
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
    private final long size;
    private final Field[] references;
    private final @Nullable TypeSizer hidden;

    InstanceSizer(long size, Field[] references, @Nullable TypeSizer hidden) {
      this.size = size;
      this.references = references;
      this.hidden = hidden;
    }

    @Override
    public void weigh(Object object, SizeWalk walk) {
      walk.charge(size);
      for (Field field : references) {
        walk.add(Description.read(field, object));
      }
      if (hidden != null) {
        hidden.weigh(object, walk);
      }
    }
  }
}
