package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.support.Log;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's {@code sun.reflect.ReflectionFactory}, which it exports for serialization libraries.
 * Naming it draws a compiler warning that nothing suppresses, so it is reached by reflection. Each
 * method returns null where this JVM or the class does not allow it.
 */
final class SerialFactory {
  private static final boolean PRESENT =
      ModuleLayer.boot().findModule("jdk.unsupported").isPresent();

  static {
    if (!PRESENT) {
      Log.warn(
          "This runtime lacks the module jdk.unsupported, so CuckooClock copies objects by"
              + " serialization, which is slow and needs them to be Serializable. Add it to the"
              + " image: jlink --add-modules jdk.unsupported");
    }
  }

  private SerialFactory() {}

  static boolean isPresent() {
    return PRESENT;
  }

  /** Returns the constructor that deserialization would use. */
  static @Nullable Constructor<?> constructor(Class<?> type) {
    return (Constructor<?>) call("newConstructorForSerialization", type);
  }

  /** Returns a constructor for the class that runs only this one of a superclass's. */
  static @Nullable Constructor<?> constructor(Class<?> type, Constructor<?> inherited) {
    return (Constructor<?>) call("newConstructorForSerialization", type, inherited);
  }

  /** Returns the JDK's own way to set the fields that a class declares; since JDK 24. */
  static @Nullable MethodHandle defaultReadObject(Class<?> type) {
    return (MethodHandle) call("defaultReadObjectForSerialization", type);
  }

  private static @Nullable Object call(String method, Object... arguments) {
    Class<?>[] parameters = new Class<?>[arguments.length];
    for (int i = 0; i < arguments.length; i++) {
      parameters[i] = arguments[i].getClass();
    }
    try {
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
      Object instance = factory.getMethod("getReflectionFactory").invoke(null);
      return factory.getMethod(method, parameters).invoke(instance, arguments);
    } catch (ReflectiveOperationException unavailable) {
      return null;
    }
  }
}
