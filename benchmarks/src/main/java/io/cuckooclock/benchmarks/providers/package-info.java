/** CuckooClock and its peers behind one description of a cache. */
@NullMarked
package io.cuckooclock.benchmarks.providers;

import org.jspecify.annotations.NullMarked;
