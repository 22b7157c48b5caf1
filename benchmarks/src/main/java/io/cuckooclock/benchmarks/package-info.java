/** The command line of the benchmarks; each subcommand has a package of its own. */
@NullMarked
package io.cuckooclock.benchmarks;

import org.jspecify.annotations.NullMarked;
