package io.cuckooclock.internal.manager;

import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.settings.SettingsUse;
import io.cuckooclock.internal.support.Log;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Warns of settings whose cache has not appeared: a while after the start, or at the close if that
 * comes first. The alarm is set only while one is outstanding, so that it keeps no thread alive.
 */
final class UnusedSettings {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private final SettingsUse use;
  private final Reaper.@Nullable Alarm alarm;

  /** Under a supplied time source there is no reaper. */
  UnusedSettings(SettingsUse use, @Nullable Reaper reaper) {
    this.use = use;
    this.alarm = reaper == null ? null : reaper.alarm(this::warn);
  }

  void warnAfter(Duration patience) {
    if (alarm != null && use.hasUnused()) {
      alarm.ringWithin(patience.toNanos());
    }
  }

  void opened(String cache) {
    use.opened(cache);
    if (alarm != null && !use.hasUnused()) {
      alarm.cancel();
    }
  }

  /** Comes before the manager lets go of the reaper, whose thread ends only with no alarm set. */
  void cancel() {
    if (alarm != null) {
      alarm.cancel();
    }
  }

  void warn() {
    use.report().forEach(Log::warn);
  }
}
