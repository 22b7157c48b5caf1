package io.cuckooclock.internal.copying;

import io.cuckooclock.internal.objects.Contents;
import io.cuckooclock.internal.objects.Description;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shows the contents of a library's unmodifiable container, so that it is kept if they all are. It
 * cannot build another: the walk serializes the original around the copies.
 */
final class ContentsCopier extends TypeCopier {
  private final Description description;

  ContentsCopier(Description description) {
    this.description = description;
  }

  @Override
  @Nullable Object[] parts(Object original) {
    return Contents.ofUnmodifiable(original, description);
  }

  @Override
  long leastBytes(Object original) {
    return description.contentMethod() == null
        ? instanceBytes + slotBytes(original)
        : instanceBytes;
  }

  @Override
  Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    throw new Abort.Restart();
  }

  @Override
  boolean isUnmodifiable() {
    return true;
  }

  @Override
  String step(int part) {
    boolean paired = Map.class.isAssignableFrom(description.type());
    return (paired ? Arrangement.MAP : Arrangement.SEQUENCE).step(part);
  }
}
