package io.cuckooclock.internal.copying;

import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** The built-in copier cannot copy a key or a value. */
public final class CopyException extends CacheException {
  private static final long serialVersionUID = 1L;

  public CopyException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
