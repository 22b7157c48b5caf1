package io.cuckooclock.internal.expiry;

import org.jspecify.annotations.Nullable;

/**
 * What the wheel sees of an entry. The entry implements it, so a timer costs no object. The links
 * are the wheel's alone, and both are null unless the timer is started.
 */
public interface Timer {
  /**
   * In nanoseconds on the wheel's time, which starts at 0; a negative deadline is long past. Other
   * threads may move it later without telling the wheel, which finds out on reaching the timer.
   */
  long deadline();

  @Nullable Timer previousTimer();

  void setPreviousTimer(@Nullable Timer timer);

  @Nullable Timer nextTimer();

  void setNextTimer(@Nullable Timer timer);
}
