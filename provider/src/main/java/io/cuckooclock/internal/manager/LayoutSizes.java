package io.cuckooclock.internal.manager;

import io.cuckooclock.internal.eviction.HeapSizes;
import io.cuckooclock.internal.objects.Layout;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** This JVM's layout, for the engine's own few classes. */
public final class LayoutSizes implements HeapSizes {
  public static final HeapSizes INSTANCE = new LayoutSizes();

  private final Map<Class<?>, Long> instances = new ConcurrentHashMap<>();

  private LayoutSizes() {}

  @Override
  public long instance(Class<?> type) {
    Long bytes = instances.get(type);
    if (bytes == null) {
      bytes = Layout.current().instanceSize(type);
      instances.put(type, bytes);
    }
    return bytes;
  }

  @Override
  public long array(Class<?> componentType, int length) {
    return Layout.current().arraySize(componentType, length);
  }
}
