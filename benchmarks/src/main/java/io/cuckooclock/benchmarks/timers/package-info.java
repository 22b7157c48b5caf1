/** The timing wheel beside the other ways to keep timers. */
@NullMarked
package io.cuckooclock.benchmarks.timers;

import org.jspecify.annotations.NullMarked;
