/** Measurements that JMH cannot make. Each runs in a JVM of its own and prints its figures. */
@NullMarked
package io.cuckooclock.benchmarks.speed.probes;

import org.jspecify.annotations.NullMarked;
