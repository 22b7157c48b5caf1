package io.cuckooclock.internal.settings;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every key that users may set. */
enum Key {
  SHARED_BUDGET("budget", Scope.MANAGER),
  SHARED_EVICTION("eviction", Scope.MANAGER),
  CACHES("caches", Scope.MANAGER),
  CREATE_ON_DEMAND("create-on-demand", Scope.MANAGER),
  OPTIMIZE("optimize", Scope.MANAGER),
  EXPIRY_CHECK("expiry-check", Scope.MANAGER),
  SHARED_TYPES("shared-types", Scope.MANAGER),
  IMMUTABLE_TYPES("immutable-types", Scope.MANAGER),
  INVALIDATION_URI("invalidation.uri", Scope.MANAGER),
  INVALIDATION_CHANNEL("invalidation.channel", Scope.MANAGER),
  MAX_STALENESS("invalidation.max-staleness", Scope.MANAGER),
  MAX_STALENESS_IN_FAILURE("invalidation.max-staleness-in-failure", Scope.MANAGER),
  FORGET_AFTER("invalidation.forget-after", Scope.MANAGER),

  BUDGET("budget", Scope.CACHE),
  MAX_ENTRIES("max-entries", Scope.CACHE),
  PINNED("pinned", Scope.CACHE),
  EVICTION("eviction", Scope.CACHE),
  ADMISSION("admission", Scope.CACHE),
  RESERVE("reserve", Scope.CACHE),
  MISS_COST("miss-cost", Scope.CACHE),
  EXPIRE_AFTER_WRITE("expire-after-write", Scope.CACHE),
  EXPIRE_AFTER_ACCESS("expire-after-access", Scope.CACHE),
  REFRESH_AFTER_WRITE("refresh-after-write", Scope.CACHE),
  EXPIRY_JITTER("expiry-jitter", Scope.CACHE),
  STORE_BY_VALUE("store-by-value", Scope.CACHE),
  STATISTICS("statistics", Scope.CACHE),
  MANAGEMENT("management", Scope.CACHE),
  KEY_TYPE("key-type", Scope.CACHE),
  VALUE_TYPE("value-type", Scope.CACHE),
  WEIGHER("weigher", Scope.CACHE),
  COPIER("copier", Scope.CACHE),
  INVALIDATION("invalidation", Scope.CACHE);

  private enum Scope {
    MANAGER,
    CACHE
  }

  static final String PREFIX = "cuckooclock.";
  static final String CACHE_PREFIX = PREFIX + "cache.";

  /** What follows {@link #PREFIX}, or for a cache's key, its name and a dot. */
  final String word;

  private final Scope scope;

  Key(String word, Scope scope) {
    this.word = word;
    this.scope = scope;
  }

  /** Returns the key that stands for all those that count as one setting with this one. */
  Key group() {
    return switch (this) {
      case MAX_ENTRIES, PINNED -> BUDGET;
      case EXPIRE_AFTER_ACCESS -> EXPIRE_AFTER_WRITE;
      default -> this;
    };
  }

  /** Whether the text has the outline of a cache's key: the prefix, a name, a dot and a word. */
  static boolean isOfACache(String text) {
    return text.startsWith(CACHE_PREFIX) && text.lastIndexOf('.') > CACHE_PREFIX.length();
  }

  static @Nullable Key ofManager(String word) {
    return find(word, Scope.MANAGER);
  }

  static @Nullable Key ofCache(String word) {
    return find(word, Scope.CACHE);
  }

  static List<String> managerWords() {
    return words(Scope.MANAGER);
  }

  static List<String> cacheWords() {
    return words(Scope.CACHE);
  }

  private static @Nullable Key find(String word, Scope scope) {
    for (Key key : values()) {
      if (key.scope == scope && key.word.equals(word)) {
        return key;
      }
    }
    return null;
  }

  private static List<String> words(Scope scope) {
    List<String> words = new ArrayList<>();
    for (Key key : values()) {
      if (key.scope == scope) {
        words.add(key.word);
      }
    }
    return words;
  }
}
