package io.cuckooclock.internal.support;

import org.jspecify.annotations.Nullable;

/** Gathers the failures of steps that must all run, so that the first is thrown after the last. */
public final class Failures {
  /** A bulk call can fail once for each of millions of keys. */
  private static final int MOST_SUPPRESSED = 16;

  private Failures() {}

  /** Returns the first failure, with the later one suppressed. An error outranks an exception. */
  @SuppressWarnings("ReferenceEquality") // A throwable cannot suppress itself.
  public static @Nullable Throwable merge(@Nullable Throwable first, @Nullable Throwable later) {
    if (first == null || later == null || first == later) {
      return first == null ? later : first;
    }
    if (later instanceof Error && !(first instanceof Error)) {
      return merge(later, first);
    }
    if (first.getSuppressed().length < MOST_SUPPRESSED) {
      first.addSuppressed(later);
    }
    return first;
  }

  /** Throws the failure, which is unchecked, if there is one. */
  public static void rethrow(@Nullable Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw (RuntimeException) failure;
    }
  }
}
