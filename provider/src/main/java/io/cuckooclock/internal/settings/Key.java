package io.cuckooclock.internal.settings;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every key that users may set. */
enum Key {
  SHARED_BUDGET("budget", false),
  SHARED_EVICTION("eviction", false),
  CACHES("caches", false),
  CREATE_ON_DEMAND("create-on-demand", false),
  INVALIDATION_URI("invalidation.uri", false),
  INVALIDATION_CHANNEL("invalidation.channel", false),
  MAX_STALENESS("invalidation.max-staleness", false),
  FORGET_AFTER("invalidation.forget-after", false),

  BUDGET("budget", true),
  MAX_ENTRIES("max-entries", true),
  PINNED("pinned", true),
  EVICTION("eviction", true),
  ADMISSION("admission", true),
  EXPIRE_AFTER_WRITE("expire-after-write", true),
  EXPIRE_AFTER_ACCESS("expire-after-access", true),
  STORE_BY_VALUE("store-by-value", true),
  STATISTICS("statistics", true),
  MANAGEMENT("management", true),
  KEY_TYPE("key-type", true),
  VALUE_TYPE("value-type", true),
  WEIGHER("weigher", true),
  COPIER("copier", true),
  INVALIDATION("invalidation", true);

  static final String PREFIX = "cuckooclock.";
  static final String CACHE_PREFIX = PREFIX + "cache.";

  /** What follows {@link #PREFIX}, or for a cache's key, its name and a dot. */
  final String word;

  private final boolean perCache;

  Key(String word, boolean perCache) {
    this.word = word;
    this.perCache = perCache;
  }

  /** Returns the key that stands for all those that count as one setting with this one. */
  Key group() {
    return switch (this) {
      case MAX_ENTRIES, PINNED -> BUDGET;
      case EXPIRE_AFTER_ACCESS -> EXPIRE_AFTER_WRITE;
      default -> this;
    };
  }

  static @Nullable Key find(String word, boolean perCache) {
    for (Key key : values()) {
      if (key.perCache == perCache && key.word.equals(word)) {
        return key;
      }
    }
    return null;
  }

  static List<String> words(boolean perCache) {
    List<String> words = new ArrayList<>();
    for (Key key : values()) {
      if (key.perCache == perCache) {
        words.add(key.word);
      }
    }
    return words;
  }
}
