package io.cuckooclock.internal.invalidation;

import io.cuckooclock.InvalidationMode;
import io.cuckooclock.internal.cache.Coherence;
import io.cuckooclock.internal.cache.Replica;
import io.cuckooclock.internal.frameworks.Frameworks;
import io.cuckooclock.internal.frameworks.HibernateWrites;
import io.cuckooclock.internal.frameworks.KeyDigests;

/** Gives each of a node's caches its part in the protocol. */
final class SharedCaches {
  private final Member member;
  private final Frameworks frameworks;
  private final KeyDigests digests;
  private final HibernateWrites hibernate;

  SharedCaches(Member member, Frameworks frameworks) {
    this.member = member;
    this.frameworks = frameworks;
    this.digests = new KeyDigests(frameworks);
    this.hibernate = new HibernateWrites(frameworks);
  }

  /** Not for a cache whose mode is {@link InvalidationMode#NONE}, which has no part. */
  Coherence attach(String name, InvalidationMode mode, Replica replica) {
    boolean sendsEveryPut = mode == InvalidationMode.WRITES;
    return frameworks.isPinnedRegion(name)
        ? follow(name, new SharedTimestamps(name, member))
        : follow(name, new SharedCache(name, sendsEveryPut, replica, member, digests, hibernate));
  }

  private <T extends Coherence & Member.Follower> Coherence follow(String name, T cache) {
    member.attach(Message.cacheId(name), cache);
    return cache;
  }
}
