package io.cuckooclock.internal.cache;

import io.cuckooclock.Usage;
import io.cuckooclock.internal.copying.GraphCopier;
import io.cuckooclock.internal.events.Notifiers;
import io.cuckooclock.internal.eviction.HeapSizes;
import io.cuckooclock.internal.frameworks.Frameworks;
import io.cuckooclock.internal.weighing.GraphWeigher;
import java.util.concurrent.Executor;
import javax.cache.CacheManager;

/** What a cache needs from its manager. */
public interface CacheContext {
  CacheManager manager();

  Frameworks frameworks();

  GraphWeigher weigher();

  GraphCopier copier();

  HeapSizes sizes();

  Notifiers notifiers();

  /** Runs {@code loadAll}, each call on a thread of its own. */
  Executor loaders();

  Usage.Invalidation link();

  /** Called once, as the cache begins to close. */
  void onClosing(BaseCache<?, ?> cache);
}
