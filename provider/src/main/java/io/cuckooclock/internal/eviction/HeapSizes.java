package io.cuckooclock.internal.eviction;

/** What objects cost on this JVM, so that the engine's structures can charge for themselves. */
public interface HeapSizes {
  /** The bytes of one instance, without what it refers to. */
  long instance(Class<?> type);

  /** The bytes of an array, without what it refers to. */
  long array(Class<?> componentType, int length);
}
