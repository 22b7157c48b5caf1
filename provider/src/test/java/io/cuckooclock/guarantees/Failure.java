package io.cuckooclock.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;

/** What user code can throw. Other JVM languages throw checked exceptions undeclared. */
enum Failure implements Runnable {
  UNCHECKED,
  CHECKED,
  ERROR;

  private static final String MESSAGE = "thrown by a test on purpose";

  @Override
  public void run() {
    Throwable failure =
        switch (this) {
          case UNCHECKED -> new UnsupportedOperationException(MESSAGE);
          case CHECKED -> new IOException(MESSAGE);
          case ERROR -> new Error(MESSAGE);
        };
    failure.setStackTrace(new StackTraceElement[0]);
    Failure.<RuntimeException>throwUndeclared(failure);
  }

  static boolean isBehind(Throwable thrown) {
    return thrown != null && (MESSAGE.equals(thrown.getMessage()) || isBehind(thrown.getCause()));
  }

  /** An exception may arrive wrapped; an {@code Error} never does. */
  void assertIsBehind(Throwable thrown) {
    assertThat(thrown).matches(Failure::isBehind, "caused by the test's failure");
    assertThat(thrown instanceof Error).isEqualTo(this == ERROR);
  }

  @SuppressWarnings("unchecked") // The erased cast is what hides the exception from the compiler.
  private static <T extends Throwable> void throwUndeclared(Throwable failure) throws T {
    throw (T) failure;
  }
}
