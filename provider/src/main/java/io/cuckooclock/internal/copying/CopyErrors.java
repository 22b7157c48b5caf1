package io.cuckooclock.internal.copying;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayDeque;
import java.util.ConcurrentModificationException;
import java.util.Deque;

/** The errors of copying. Each names the class, the path to it and the way out. */
final class CopyErrors {
  private static final int LONGEST_PATH = 20;

  private CopyErrors() {}

  static Abort.Failure closed(Visit at) {
    if (!SerialFactory.isPresent()) {
      return new Abort.Failure(
          at,
          "it is not Serializable, and this runtime lacks the module jdk.unsupported",
          "Add that module to the image",
          null);
    }
    return new Abort.Failure(
        at,
        "it is not Serializable, and its fields are closed to CuckooClock",
        "Hold its data instead, or open its package if the module is yours",
        null);
  }

  static Abort.Failure unbuildableCycle(Abort.UnbuildableCycle cycle) {
    return new Abort.Failure(
        cycle.at,
        "it is part of a cycle, and cannot be built before the objects that refer back to it",
        "Break the cycle, or make all of its classes Serializable",
        cycle.getCause());
  }

  static Abort.Failure resolvedToNull(Visit at) {
    return new Abort.Failure(
        at, "serializing it gives null", "Correct its writeReplace or readResolve", null);
  }

  static Abort.Failure failed(Visit at, Throwable cause) {
    if (cause instanceof StackOverflowError) {
      String reason = "it is nested too deeply for its own hashCode or serialization hooks";
      return new Abort.Failure(at, reason, "Flatten it", null);
    } else if (cause instanceof ConcurrentModificationException) {
      String reason = "another thread changed it meanwhile";
      return new Abort.Failure(at, reason, "Finish changing a value before caching it", cause);
    }
    return new Abort.Failure(at, "it threw " + cause, "Correct the cause", cause);
  }

  /** Returns what a reflective call really threw, as an unchecked exception. Throws an error. */
  static RuntimeException unchecked(Throwable thrown) {
    Throwable cause =
        thrown instanceof InvocationTargetException wrapper ? wrapper.getCause() : thrown;
    if (cause instanceof Error error) {
      throw error;
    }
    return cause instanceof RuntimeException runtime ? runtime : new IllegalStateException(cause);
  }

  static CopyException explain(Abort.Failure failure) {
    Visit at = failure.at;
    return new CopyException(
        "Cannot copy "
            + at.original.getClass().getTypeName()
            + (at.parent == null ? "" : " at " + path(at))
            + ": "
            + failure.reason
            + ". "
            + failure.remedy
            + "; or give the cache a Copier, or set store-by-value = false for it.",
        failure.getCause());
  }

  /** The root's class, and the last steps from it. */
  static String path(Visit at) {
    Deque<String> steps = new ArrayDeque<>();
    Visit root = at;
    for (Visit holder = at.parent; holder != null; holder = holder.parent) {
      if (steps.size() < LONGEST_PATH) {
        steps.push(step(holder, root.position));
      } else if (steps.size() == LONGEST_PATH) {
        steps.push("...");
      }
      root = holder;
    }
    return root.original.getClass().getTypeName() + String.join("", steps);
  }

  private static String step(Visit holder, int position) {
    return position >= 0
        ? holder.copier.step(position)
        : ".(inside " + holder.original.getClass().getTypeName() + ")";
  }
}
