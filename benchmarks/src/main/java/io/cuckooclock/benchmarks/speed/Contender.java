package io.cuckooclock.benchmarks.speed;

import io.cuckooclock.benchmarks.providers.Provider;
import java.util.List;

/** A column of the tables: a provider, or the map that stands beside them as the limit. */
enum Contender {
  CUCKOOCLOCK,
  CAFFEINE,
  CACHE2K,
  EHCACHE,
  MAP;

  static final List<Contender> PEERS = List.of(CAFFEINE, CACHE2K, EHCACHE);
  static final List<Contender> PROVIDERS = List.of(CUCKOOCLOCK, CAFFEINE, CACHE2K, EHCACHE);

  Provider provider() {
    return Provider.valueOf(name());
  }

  String title() {
    return this == MAP ? "ConcurrentHashMap" : provider().title();
  }
}
