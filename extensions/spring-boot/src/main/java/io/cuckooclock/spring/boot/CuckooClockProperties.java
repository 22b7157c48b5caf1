package io.cuckooclock.spring.boot;

import io.cuckooclock.Admission;
import io.cuckooclock.Eviction;
import io.cuckooclock.InvalidationMode;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The shape of the settings, for completion in IDEs and for {@link EnvironmentSettings}. It is
 * never bound: Boot's binder would drop a {@code *} from a name, and ignore a mistyped key.
 *
 * @param budget Heap that all caches share, such as 64MB, or a share of the maximum heap.
 * @param eviction Eviction policy of the shared budget.
 * @param optimize What the shared budget keeps: what earns the most hits, or saves the most time.
 * @param expiryCheck Whether every hit reads the clock, or only one near its deadline.
 * @param caches Names of the caches that exist from the start.
 * @param createOnDemand Whether a missing cache is created. If unset, Spring's cache manager
 *     creates it, but the JCache manager does not.
 * @param sharedTypes Classes whose instances are neither copied nor weighed, with their subtypes. A
 *     name may hold *.
 * @param immutableTypes Classes whose instances are weighed but not copied, with their subtypes. A
 *     name may hold *.
 * @param cache Settings for a cache, by its name or by a pattern with *.
 */
@ConfigurationProperties("cuckooclock")
record CuckooClockProperties(
    @DefaultValue("25%") String budget,
    @DefaultValue("clock") Eviction eviction,
    @DefaultValue("hits") Goal optimize,
    @DefaultValue("exact") ExpiryCheck expiryCheck,
    List<String> caches,
    Boolean createOnDemand,
    List<String> sharedTypes,
    List<String> immutableTypes,
    Invalidation invalidation,
    Map<String, Cache> cache) {

  /** The values of {@code optimize}. */
  enum Goal {
    HITS,
    TIME
  }

  /** The values of {@code expiry-check}. */
  enum ExpiryCheck {
    EXACT,
    FAST
  }

  /**
   * The link to other nodes.
   *
   * @param uri Valkey or Redis server that carries invalidations. Needs cuckooclock-valkey.
   * @param channel Channel that keeps applications on one server apart.
   * @param maxStaleness Time within which every node sees a change.
   * @param maxStalenessInFailure The same while messages may be lost. If it is longer than
   *     max-staleness, which is the default, a node goes on serving through failures.
   * @param forgetAfter Time after which a silent node counts as dead.
   */
  record Invalidation(
      String uri,
      @DefaultValue("cuckooclock") String channel,
      @DefaultValue("2s") String maxStaleness,
      String maxStalenessInFailure,
      @DefaultValue("10s") String forgetAfter) {}

  /**
   * One cache, or all that match a pattern.
   *
   * @param budget Budget of the cache's own, such as 8MB or 10%.
   * @param maxEntries Limit in entries, instead of a budget.
   * @param pinned Whether the cache has no limit and never evicts.
   * @param eviction Eviction policy of the cache's own limit.
   * @param admission How a new entry earns its place.
   * @param reserve Size within which the cache loses nothing to the others, such as 2MB.
   * @param missCost Time that a miss takes, such as 50ms or 250us, instead of the measured one.
   * @param expireAfterWrite Lifetime since the last write, such as 10m, or never.
   * @param expireAfterAccess Lifetime since the last read or write, such as 10m, or never.
   * @param refreshAfterWrite Age from which a call renews its entry, such as 1m, or never. Needs a
   *     longer expire-after-write.
   * @param expiryJitter Share by which each lifetime is shortened at random, from 0% to 50%.
   * @param storeByValue Whether keys and values are copied in and out.
   * @param statistics Whether hits, misses, puts and removals are counted.
   * @param management Whether the configuration is on JMX.
   * @param keyType Class of the keys.
   * @param valueType Class of the values.
   * @param weigher Class that implements io.cuckooclock.Weigher.
   * @param copier Class that implements io.cuckooclock.Copier.
   * @param invalidation Which writes are sent to other nodes.
   */
  record Cache(
      String budget,
      Long maxEntries,
      Boolean pinned,
      Eviction eviction,
      Admission admission,
      String reserve,
      String missCost,
      String expireAfterWrite,
      String expireAfterAccess,
      String refreshAfterWrite,
      String expiryJitter,
      Boolean storeByValue,
      Boolean statistics,
      Boolean management,
      Class<?> keyType,
      Class<?> valueType,
      Class<?> weigher,
      Class<?> copier,
      InvalidationMode invalidation) {}
}
