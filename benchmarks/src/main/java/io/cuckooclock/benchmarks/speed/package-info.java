/** The speed subcommand: what is measured, how often, and how it is reported. */
@NullMarked
package io.cuckooclock.benchmarks.speed;

import org.jspecify.annotations.NullMarked;
