package io.cuckooclock.internal.settings;

/** A manager, as one who asks about its settings sees it. */
public interface Configured {
  ManagerSettings settings();

  SettingsUse settingsUse();
}
