package io.cuckooclock.internal.store;

import io.cuckooclock.Usage;
import io.cuckooclock.internal.budget.PublishedTime;
import io.cuckooclock.internal.copying.GraphCopier;
import io.cuckooclock.internal.events.Notifiers;
import io.cuckooclock.internal.weighing.GraphWeigher;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.cache.Cache;
import javax.cache.CacheManager;
import org.jspecify.annotations.Nullable;

/**
 * What a cache needs from its manager.
 *
 * @param loaders runs {@code loadAll} and refreshes, each task on a thread of its own
 * @param publishedTime null unless {@code expiry-check = fast}
 * @param onClosing called once, as the cache begins to close
 */
public record CacheContext(
    CacheManager manager,
    GraphWeigher weigher,
    GraphCopier copier,
    Notifiers notifiers,
    Executor loaders,
    @Nullable PublishedTime publishedTime,
    Supplier<Usage.Invalidation> link,
    Consumer<Cache<?, ?>> onClosing) {}
