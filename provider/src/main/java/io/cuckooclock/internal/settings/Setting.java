package io.cuckooclock.internal.settings;

import io.cuckooclock.Admission;
import io.cuckooclock.Copier;
import io.cuckooclock.Eviction;
import io.cuckooclock.InvalidationMode;
import io.cuckooclock.Weigher;
import javax.cache.CacheException;

/**
 * An assignment whose key is known and whose value is well formed.
 *
 * @param cache the name or pattern in a cache's key; empty in a manager's
 * @param value of the one type that {@link #valueOf} gives for the key, or the {@link
 *     WriteAndAccessExpiry} that two keys make
 */
record Setting(Assignment written, Key key, String cache, Object value) {
  static final int MAX_KEY_LENGTH = 2000;

  static Setting parse(Assignment written, ClassLoader loader) {
    String text = written.key();
    if (text.length() > MAX_KEY_LENGTH) {
      throw written.error(
          "the key " + Text.quote(text) + " is longer than " + MAX_KEY_LENGTH + " characters");
    }
    int lastDot = text.lastIndexOf('.');
    String cache = "";
    Key key = null;
    if (Key.isOfACache(text)) {
      cache = Text.unquote(text.substring(Key.CACHE_PREFIX.length(), lastDot));
      key = cache.isEmpty() ? null : Key.ofCache(text.substring(lastDot + 1));
    } else if (text.startsWith(Key.PREFIX)) {
      key = Key.ofManager(text.substring(Key.PREFIX.length()));
    }
    if (key == null) {
      throw unknownKey(written);
    }
    String value = Text.unquote(written.value());
    try {
      return new Setting(written, key, cache, valueOf(key, value, loader));
    } catch (IllegalArgumentException e) {
      String shown = key == Key.INVALIDATION_URI ? "" : " " + Text.quote(value);
      String advice =
          value.contains("${")
              ? "placeholders are not expanded here; write the value itself, or pass the key as a system property"
              : e.getMessage();
      throw written.error("bad value" + shown + " for " + Text.quote(text) + ": " + advice);
    }
  }

  private static CacheException unknownKey(Assignment written) {
    String key = written.key();
    String rule =
        key.startsWith(Key.PREFIX) ? "" : ", as each must start with " + Text.quote(Key.PREFIX);
    return written.error(
        "unknown key " + Text.quote(key) + rule + "; " + Spelling.adviceFor(key, written.value()));
  }

  private static Object valueOf(Key key, String text, ClassLoader loader) {
    return switch (key) {
      case SHARED_BUDGET, BUDGET -> Amounts.bytes(text);
      case RESERVE -> Amounts.reserve(text);
      case MISS_COST -> Amounts.cost(text);
      case OPTIMIZE -> Words.choice(text, SharedBudgetSettings.Goal.class);
      case EXPIRY_CHECK -> Words.choice(text, ManagerSettings.ExpiryCheck.class);
      case MAX_ENTRIES -> Amounts.count(text);
      case EXPIRE_AFTER_WRITE, EXPIRE_AFTER_ACCESS -> Amounts.lifetime(text);
      case REFRESH_AFTER_WRITE -> Amounts.refreshAge(text);
      case EXPIRY_JITTER -> Amounts.jitter(text);
      case MAX_STALENESS, MAX_STALENESS_IN_FAILURE, FORGET_AFTER -> Amounts.period(text);
      case CREATE_ON_DEMAND, PINNED, STORE_BY_VALUE, STATISTICS, MANAGEMENT -> Words.flag(text);
      case SHARED_EVICTION, EVICTION -> Words.choice(text, Eviction.class);
      case ADMISSION -> Words.choice(text, Admission.class);
      case INVALIDATION -> Words.choice(text, InvalidationMode.class);
      case CACHES -> Words.names(text);
      case SHARED_TYPES, IMMUTABLE_TYPES -> TypeNames.parse(text);
      case INVALIDATION_URI -> Words.serverUri(text);
      case INVALIDATION_CHANNEL -> Words.channel(text);
      case KEY_TYPE, VALUE_TYPE -> ClassNames.type(text, loader);
      case WEIGHER -> ClassNames.implementation(text, Weigher.class, loader);
      case COPIER -> ClassNames.implementation(text, Copier.class, loader);
    };
  }

  <T> T value(Class<T> type) {
    return type.cast(value);
  }

  Source source() {
    return written.source();
  }

  boolean isPattern() {
    return cache.indexOf('*') >= 0;
  }

  /** Whether it only turns its key off, and so leaves room for another key of its group. */
  boolean isOff() {
    return value.equals(false) || value.equals(Amounts.NEVER);
  }

  boolean agreesWith(Setting other) {
    return key == other.key ? value.equals(other.value) : isOff() && other.isOff();
  }

  /** An error about a value that is well formed, but cannot hold. */
  CacheException error(String problem) {
    return written.error(Text.quote(written.key()) + ": " + problem);
  }

  @Override
  public String toString() {
    return written.toString();
  }
}
