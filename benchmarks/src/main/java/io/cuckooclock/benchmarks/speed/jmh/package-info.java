/** The JMH benchmarks of the speed subcommand. */
@NullMarked
package io.cuckooclock.benchmarks.speed.jmh;

import org.jspecify.annotations.NullMarked;
