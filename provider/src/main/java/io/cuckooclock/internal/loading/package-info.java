/** Reads that load what they miss, and loads in the background. */
@NullMarked
package io.cuckooclock.internal.loading;

import org.jspecify.annotations.NullMarked;
