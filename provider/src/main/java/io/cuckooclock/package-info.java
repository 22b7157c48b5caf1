/**
 * What CuckooClock adds to JCache. Configure a cache with {@link
 * io.cuckooclock.CuckooClockConfiguration}, and reach the rest by unwrapping a cache to {@link
 * io.cuckooclock.CuckooClockCache} or a manager to {@link io.cuckooclock.CuckooClockManager}.
 */
@NullMarked
package io.cuckooclock;

import org.jspecify.annotations.NullMarked;
