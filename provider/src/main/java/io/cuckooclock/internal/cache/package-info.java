/** The standard's operations, and the one path that every write takes. */
@NullMarked
package io.cuckooclock.internal.cache;

import org.jspecify.annotations.NullMarked;
