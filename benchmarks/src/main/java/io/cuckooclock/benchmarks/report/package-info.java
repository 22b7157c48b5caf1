/** Tables and charts, and the places that they are written to. */
@NullMarked
package io.cuckooclock.benchmarks.report;

import org.jspecify.annotations.NullMarked;
