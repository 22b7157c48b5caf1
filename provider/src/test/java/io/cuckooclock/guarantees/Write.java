package io.cuckooclock.guarantees;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.MutableEntry;

/** Every way to change one key: from {@link #OLD} or from absent, to {@link #NEW} or to absent. */
enum Write {
  PUT,
  PUT_ALL,
  GET_AND_PUT,
  INVOKE_SET,
  PUT_IF_ABSENT,
  REPLACE,
  REPLACE_IF_EQUAL,
  GET_AND_REPLACE,
  REMOVE,
  REMOVE_IF_EQUAL,
  GET_AND_REMOVE,
  REMOVE_KEYS,
  INVOKE_REMOVE;

  static final String OLD = "old";
  static final String NEW = "the new one";

  static Set<Write> creating() {
    return EnumSet.range(PUT, PUT_IF_ABSENT);
  }

  static Set<Write> changing() {
    return EnumSet.complementOf(EnumSet.of(PUT_IF_ABSENT));
  }

  boolean removes() {
    return compareTo(REMOVE) >= 0;
  }

  boolean invokes() {
    return this == INVOKE_SET || this == INVOKE_REMOVE;
  }

  <K> void apply(Cache<K, String> cache, K key) {
    switch (this) {
      case PUT -> cache.put(key, NEW);
      case PUT_ALL -> cache.putAll(Map.of(key, NEW));
      case GET_AND_PUT -> cache.getAndPut(key, NEW);
      case INVOKE_SET -> cache.invoke(key, processor(entry -> entry.setValue(NEW)));
      case PUT_IF_ABSENT -> cache.putIfAbsent(key, NEW);
      case REPLACE -> cache.replace(key, NEW);
      case REPLACE_IF_EQUAL -> cache.replace(key, OLD, NEW);
      case GET_AND_REPLACE -> cache.getAndReplace(key, NEW);
      case REMOVE -> cache.remove(key);
      case REMOVE_IF_EQUAL -> cache.remove(key, OLD);
      case GET_AND_REMOVE -> cache.getAndRemove(key);
      case REMOVE_KEYS -> cache.removeAll(Set.of(key));
      case INVOKE_REMOVE -> cache.invoke(key, processor(MutableEntry::remove));
    }
  }

  static <K, V> EntryProcessor<K, V, Void> processor(Consumer<MutableEntry<K, V>> action) {
    return (entry, arguments) -> {
      action.accept(entry);
      return null;
    };
  }
}
