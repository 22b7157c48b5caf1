package io.cuckooclock.internal.objects;

import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Deque;
import java.util.Map;
import java.util.Queue;

/**
 * Recognizes the JDK's views: a {@code keySet}, a {@code subList}, a {@code reversed} list, a map's
 * entry. They are not serializable, and each release adds some, so they are found by what they have
 * in common: no application can name their class. It knows one only by its interface, and any other
 * implementation of that can stand for it.
 */
public final class Views {
  private Views() {}

  /** Returns whether the class is that of a view which is a collection or a map. */
  public static boolean isContainer(Class<?> type) {
    // A queue may block, and an identity map's views may hold equal keys: no plain one would do.
    return isContainerType(type)
        && isView(type)
        && (!Queue.class.isAssignableFrom(type) || Deque.class.isAssignableFrom(type))
        && !type.getName().startsWith("java.util.IdentityHashMap$");
  }

  /** Returns whether the class is that of the entries which some map hands out. */
  public static boolean isEntry(Class<?> type) {
    return Map.Entry.class.isAssignableFrom(type) && isView(type);
  }

  /**
   * Returns whether the view is one that a public, concrete collection of the JDK declares for
   * itself. Any other may stand before an application's collection, which reading it could load.
   */
  public static boolean hasKnownSource(Class<?> view) {
    Class<?> source = view.getNestHost();
    return isContainerType(source)
        && isNameable(source)
        && !Modifier.isAbstract(source.getModifiers());
  }

  private static boolean isContainerType(Class<?> type) {
    return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
  }

  private static boolean isView(Class<?> type) {
    // This one has to extend its serializable source, and throws when it is serialized.
    boolean serializable =
        Serializable.class.isAssignableFrom(type)
            && !type.getName().equals("java.util.LinkedList$ReverseOrderLinkedListView");
    return type.getModule() == Object.class.getModule() && !isNameable(type) && !serializable;
  }

  private static boolean isNameable(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && type.getModule().isExported(type.getPackageName());
  }
}
