package io.cuckooclock.benchmarks.replay;

import io.cuckooclock.Admission;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Eviction;
import io.cuckooclock.benchmarks.providers.CacheSpec;
import io.cuckooclock.benchmarks.providers.Provider;
import java.util.Arrays;
import java.util.Locale;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.TypeConversionException;

/** What a trace is replayed against: one of our policies, or a peer. */
enum Contender {
  CLOCK(Eviction.CLOCK, Admission.ADAPTIVE),
  CAFFEINE(Provider.CAFFEINE),
  CACHE2K(Provider.CACHE2K),
  EHCACHE(Provider.EHCACHE),
  LRU(Eviction.LRU, Admission.ALWAYS),
  LFU(Eviction.LFU, Admission.ALWAYS),
  RANDOM(Eviction.RANDOM, Admission.ALWAYS),
  SOONEST_EXPIRY(Eviction.SOONEST_EXPIRY, Admission.ALWAYS),
  CLOCK_SECOND_SIGHTING(Eviction.CLOCK, Admission.SECOND_SIGHTING),
  CLOCK_ALWAYS(Eviction.CLOCK, Admission.ALWAYS);

  private final Provider provider;
  private final @Nullable Eviction eviction;
  private final @Nullable Admission admission;

  Contender(Provider peer) {
    provider = peer;
    eviction = null;
    admission = null;
  }

  Contender(Eviction eviction, Admission admission) {
    provider = Provider.CUCKOOCLOCK;
    this.eviction = eviction;
    this.admission = admission;
  }

  static Contender named(String name) {
    return Arrays.stream(values())
        .filter(contender -> contender.toString().equalsIgnoreCase(name.strip().replace('_', '-')))
        .findFirst()
        .orElseThrow(
            () ->
                new TypeConversionException(
                    "'" + name + "' is not one of " + Arrays.toString(values())));
  }

  /** Peers leave their own bookkeeping out of a limit in bytes. */
  boolean isPeer() {
    return provider != Provider.CUCKOOCLOCK;
  }

  boolean takesWeights() {
    return provider != Provider.EHCACHE;
  }

  /** Creates the cache, to be given to {@link Provider#destroy} before the next is created. */
  <K, V> Cache<K, V> create(CacheSpec<K, V> spec) {
    var configuration = provider.configuration(spec.evictOnCaller());
    if (configuration instanceof CuckooClockConfiguration<K, V> ours) {
      ours.setEviction(eviction).setAdmission(admission);
    }
    // Our hashes are salted by the name, so one name makes every run repeatable.
    return provider.manager().createCache("replay", configuration);
  }

  @Override
  public String toString() {
    return isPeer() ? provider.title() : name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
