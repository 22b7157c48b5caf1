package io.cuckooclock.internal.table;

/** A thread cannot have the key that it asked for. The message says why, and what to do. */
public final class ClaimException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ClaimException(String message) {
    super(message);
  }
}
