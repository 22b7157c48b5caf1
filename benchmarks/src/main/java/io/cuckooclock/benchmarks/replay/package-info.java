/** Replays access traces through JCache, to compare hit rates. */
@NullMarked
package io.cuckooclock.benchmarks.replay;

import org.jspecify.annotations.NullMarked;
