/** Measures the heap that a key and a value hold. */
@NullMarked
package io.cuckooclock.internal.weighing;

import org.jspecify.annotations.NullMarked;
