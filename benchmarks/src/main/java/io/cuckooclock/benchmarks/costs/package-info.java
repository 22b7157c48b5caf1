/** Optimizing for time, in a real application. */
@NullMarked
package io.cuckooclock.benchmarks.costs;

import org.jspecify.annotations.NullMarked;
