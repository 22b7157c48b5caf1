/** Overfills caches with values of many shapes, and compares the live heap with the budget. */
@NullMarked
package io.cuckooclock.benchmarks.heap;

import org.jspecify.annotations.NullMarked;
