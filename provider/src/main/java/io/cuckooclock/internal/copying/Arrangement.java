package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Contents;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a container's parts are laid out, and which of them it hashes or compares. */
enum Arrangement {
  SEQUENCE,
  SET,
  /** Keys and values in turn. */
  MAP,
  /** Keys and values in turn, and neither is looked at. */
  IDENTITY_PAIRS;

  boolean isPaired() {
    return this == MAP || this == IDENTITY_PAIRS;
  }

  @Nullable Object[] contents(Object container) {
    return isPaired() ? Contents.of((Map<?, ?>) container) : Contents.of((Collection<?>) container);
  }

  boolean inspects(int part) {
    return this == SET || (this == MAP && part % 2 == 0);
  }

  /** By position: a key's own text does not belong in an error, which may be logged. */
  String step(int part) {
    return isPaired()
        ? "[" + part / 2 + "]" + (part % 2 == 0 ? ".key" : ".value")
        : "[" + part + "]";
  }
}
