/** Starting a fresh JVM, and measuring what a JVM holds. */
@NullMarked
package io.cuckooclock.benchmarks.jvm;

import org.jspecify.annotations.NullMarked;
