/** The entry point that {@link javax.cache.Caching} finds. */
@NullMarked
package io.cuckooclock.spi;

import org.jspecify.annotations.NullMarked;
