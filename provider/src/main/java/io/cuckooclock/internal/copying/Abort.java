package io.cuckooclock.internal.copying;

import org.jspecify.annotations.Nullable;

/** Ends one walk. It has no stack trace, as another walk often follows. */
@SuppressWarnings("serial") // it never leaves the package
abstract class Abort extends RuntimeException {
  Abort(@Nullable Throwable cause) {
    super(null, cause, false, false);
  }

  /** The {@link Plan} has changed. */
  static final class Restart extends Abort {
    Restart() {
      super(null);
    }
  }

  /** The copy would be larger than its limit. */
  static final class TooLarge extends Abort {
    TooLarge() {
      super(null);
    }
  }

  /** A cycle that no order of building can reproduce, though serialization may. */
  static final class UnbuildableCycle extends Abort {
    final Visit at;

    UnbuildableCycle(Visit at, @Nullable Throwable cause) {
      super(cause);
      this.at = at;
    }
  }

  /** An object cannot be copied in the way that was tried. */
  static final class Failure extends Abort {
    final Visit at;
    final String reason;
    final String remedy;

    Failure(Visit at, String reason, String remedy, @Nullable Throwable cause) {
      super(cause);
      this.at = at;
      this.reason = reason;
      this.remedy = remedy;
    }
  }
}
