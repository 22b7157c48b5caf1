package io.cuckooclock.internal.settings;

import javax.cache.CacheException;

/**
 * A key and a value as they were written, before either is understood.
 *
 * @param line counted from 1; 0 where the source has no lines
 */
record Assignment(Source source, int line, String key, String value) {
  String place() {
    return line == 0 ? source.label() : source.label() + ", line " + line;
  }

  CacheException error(String problem) {
    return new CacheException(place() + ": " + problem);
  }

  /** Leaves out the value, which may hold a password. */
  @Override
  public String toString() {
    return Text.quote(key) + " (" + place() + ")";
  }
}
