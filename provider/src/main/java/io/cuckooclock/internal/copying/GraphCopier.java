package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.objects.Treatment;
import java.io.*;
import javax.cache.CacheException;

/** Copies keys and values. Thread-safe. */
public final class GraphCopier {
  private final Descriptions descriptions;
  private final ClassLoader loader;

  /** Creates a copier. */
  public GraphCopier(Descriptions descriptions, ClassLoader loader) {
    this.descriptions = descriptions;
    this.loader = loader;
  }

  /** Returns a value that shares nothing mutable with the given one. */
  @SuppressWarnings("unchecked")
  public <T> T copy(T value) {
    if (descriptions.get(value.getClass()).treatment().compareTo(Treatment.IMMUTABLE) >= 0) {
      return value;
    }
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(value);
      }
      return (T)
          new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
              return Class.forName(type.getName(), false, loader);
            }
          }.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new CacheException("Cannot copy " + value.getClass().getName(), e);
    }
  }

  /** Returns a copy that equals the key. */
  public <T> T copyKey(T key) {
    T copy = copy(key);
    if (!copy.equals(key)) {
      throw new CacheException("A copy of a " + key.getClass().getName() + " does not equal it");
    }
    return copy;
  }
}
