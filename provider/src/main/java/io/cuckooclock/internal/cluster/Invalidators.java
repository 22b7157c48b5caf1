package io.cuckooclock.internal.cluster;

import io.cuckooclock.InvalidationMode;
import io.cuckooclock.internal.cache.Coherence;
import io.cuckooclock.internal.cache.Replica;
import io.cuckooclock.internal.frameworks.Frameworks;
import io.cuckooclock.internal.frameworks.HibernateWrites;
import io.cuckooclock.internal.frameworks.KeyDigests;

/** Gives each of a node's caches its part in the protocol. */
final class Invalidators {
  private final InvalidationProtocol protocol;
  private final Frameworks frameworks;
  private final KeyDigests digests;
  private final HibernateWrites hibernate;

  Invalidators(InvalidationProtocol protocol, Frameworks frameworks) {
    this.protocol = protocol;
    this.frameworks = frameworks;
    this.digests = new KeyDigests(frameworks);
    this.hibernate = new HibernateWrites(frameworks);
  }

  /** Not for a cache whose mode is {@link InvalidationMode#NONE}, which has no part. */
  Coherence attach(String name, InvalidationMode mode, Replica replica) {
    boolean sendsEveryPut = mode == InvalidationMode.WRITES;
    return frameworks.isPinnedRegion(name)
        ? follow(name, new TimestampsInvalidator(name, protocol))
        : follow(
            name, new CacheInvalidator(name, sendsEveryPut, replica, protocol, digests, hibernate));
  }

  private <T extends Coherence & InvalidationProtocol.Follower> Coherence follow(
      String name, T cache) {
    protocol.attach(Message.cacheId(name), cache);
    return cache;
  }
}
