/** The cuckoo filter beside the other ways to remember keys. */
@NullMarked
package io.cuckooclock.benchmarks.filters;

import org.jspecify.annotations.NullMarked;
