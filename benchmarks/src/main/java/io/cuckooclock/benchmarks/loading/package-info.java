/** What callers of hot keys wait for while a slow source renews the values. */
@NullMarked
package io.cuckooclock.benchmarks.loading;

import org.jspecify.annotations.NullMarked;
