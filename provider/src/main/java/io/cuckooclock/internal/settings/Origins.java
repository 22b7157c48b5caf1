package io.cuckooclock.internal.settings;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which written settings have won for one cache. Only its {@link CacheResolver} changes this. */
public final class Origins {
  private static final Set<Key> FORCED_ON_TIMESTAMPS =
      Set.of(Key.BUDGET, Key.EXPIRE_AFTER_WRITE, Key.REFRESH_AFTER_WRITE);

  private final Map<Key, Setting> byKey = new EnumMap<>(Key.class);
  private boolean timestamps;

  Origins() {}

  /** A group's key stands for all of it. Null says that no written setting applies. */
  void set(Key key, @Nullable Setting setting) {
    byKey.compute(key, (unused, earlier) -> setting);
  }

  void setTimestamps() {
    timestamps = true;
  }

  /** What nobody wrote is from the code, unless it is the default. */
  InForce explain(Key key, String value, String byDefault) {
    Setting setting = byKey.getOrDefault(key, byKey.get(key.group()));
    boolean isDefault = value.equals(byDefault);
    // One kind of expiry says nothing of the other, but "pinned = false" does of the budget.
    if (setting != null && (setting.key() == key || key == Key.BUDGET || !isDefault)) {
      return InForce.written(value, setting);
    }
    if (timestamps && FORCED_ON_TIMESTAMPS.contains(key.group())) {
      return InForce.unwritten(value, InForce.HIBERNATE);
    }
    return InForce.unwritten(value, isDefault ? InForce.DEFAULT : InForce.CODE);
  }
}
