/** What invalidation over a server on loopback costs, and how fast it is. */
@NullMarked
package io.cuckooclock.benchmarks.cluster;

import org.jspecify.annotations.NullMarked;
