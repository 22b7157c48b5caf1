package io.cuckooclock.internal.operations;

import io.cuckooclock.internal.hibernate.HibernateKeys;
import io.cuckooclock.internal.hibernate.SoftLocks;
import io.cuckooclock.internal.hibernate.TimestampsRegion;
import io.cuckooclock.internal.jcache.CuckooCache;
import io.cuckooclock.internal.store.Origin;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.store.Write;
import io.cuckooclock.internal.support.Log;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import javax.cache.event.CacheEntryListenerException;

/**
 * Evicts a key that an operator has typed.
 *
 * <p>The text does not tell its type, so it stands for each string, number and UUID that prints as
 * it. Each of those is removed whether or not it is here, which ends its loads and tells the other
 * nodes. Hibernate wraps its ids in keys that only it can make, so those are searched for.
 *
 * <p>The writer is never called, a lock of Hibernate's stays, and no exception quotes the key.
 */
final class KeyEviction {
  /** Parsing a number takes quadratic time. */
  private static final int LONGEST_NUMBER = 400;

  private static final List<Function<String, Object>> PARSERS =
      List.of(
          Long::valueOf,
          Integer::valueOf,
          Short::valueOf,
          Byte::valueOf,
          Double::valueOf,
          Float::valueOf,
          BigInteger::new,
          BigDecimal::new,
          UUID::fromString);

  private KeyEviction() {}

  /** Returns how many entries this node has lost. */
  static <K, V> long evict(CuckooCache<K, V> cache, String text) {
    Store<K, V> store = cache.store();
    if (TimestampsRegion.isNamed(cache.getName())) {
      throw new IllegalArgumentException(
          store
              + " holds Hibernate's timestamps, which must stay; to drop cached queries, clear their own region");
    }
    Class<K> keyType = cache.monitoring().configuration().getKeyType();
    Set<Object> ids = meaningsOf(text);
    ids.removeIf(id -> !keyType.isInstance(id));
    if (ids.isEmpty()) {
      throw new IllegalArgumentException(
          "the text names no key of %s, whose keys are of %s; give a string, number or UUID of that type, or clear the cache"
              .formatted(store, keyType));
    }
    ids.forEach(store.interceptor()::operatorEvicts);

    Set<K> keys = new HashSet<>();
    ids.forEach(id -> keys.add(keyType.cast(id)));
    boolean tenants = false;
    for (var entries = store.reader().entries(); entries.hasNext(); ) {
      K key = entries.next().key;
      Object id = HibernateKeys.idOf(key);
      if (id != key && ids.contains(id)) {
        keys.add(key);
      }
      tenants |= HibernateKeys.hasTenant(key);
    }
    if (tenants) {
      store.announceClear(); // other nodes may hold the id for tenants that this one has not seen
    }
    return keys.stream().filter(key -> remove(store, key)).count();
  }

  private static Set<Object> meaningsOf(String text) {
    Set<Object> meanings = new HashSet<>(Set.of(text));
    if (text.length() <= LONGEST_NUMBER) {
      for (Function<String, Object> parser : PARSERS) {
        try {
          Object parsed = parser.apply(text);
          if (parsed.toString().equalsIgnoreCase(text)) {
            meanings.add(parsed);
          }
        } catch (IllegalArgumentException expected) {
          // It is not of that type.
        }
      }
    }
    return meanings;
  }

  private static <K, V> boolean remove(Store<K, V> store, K key) {
    boolean removed = false;
    try (Write<K, V> write = store.claim(key, Origin.MODIFY)) {
      if (!SoftLocks.isLock(write.current())) {
        removed = write.current() != null;
        write.commitRemoval();
      }
    } catch (CacheEntryListenerException e) {
      Log.warn("a listener of " + store + " failed on an operator's eviction", e);
    }
    return removed;
  }
}
