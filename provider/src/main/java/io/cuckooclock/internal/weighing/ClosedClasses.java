package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.Description;

final class ClosedClasses {
  private ClosedClasses() {}

  static Scale scaleFor(Description description) {
    boolean serializable = description.isSerializable();
    return (object, tally) -> {
      if (serializable) {
        io.cuckooclock.internal.objects.SerialView.of(object).referents().forEach(tally::add);
      }
    };
  }
}
