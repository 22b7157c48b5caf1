package io.cuckooclock.internal.events;

import io.cuckooclock.internal.budget.Backlog;
import java.util.function.UnaryOperator;
import javax.cache.Cache;

/**
 * What the events of one cache have in common.
 *
 * @param description the cache as a message names it
 * @param keys makes a stored key safe to hand out
 * @param values makes a stored value safe to hand out
 * @param onCaughtUp called when an asynchronous listener is no longer behind
 */
public record EventSource<K, V>(
    Cache<K, V> cache,
    String description,
    UnaryOperator<K> keys,
    UnaryOperator<V> values,
    Notifiers notifiers,
    Backlog backlog,
    Runnable onCaughtUp) {}
