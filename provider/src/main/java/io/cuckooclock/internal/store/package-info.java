/** One cache's read path and write path. */
@NullMarked
package io.cuckooclock.internal.store;

import org.jspecify.annotations.NullMarked;
