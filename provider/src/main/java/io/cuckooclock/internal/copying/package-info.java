/** Copies keys and values for caches that store by value. */
@NullMarked
package io.cuckooclock.internal.copying;

import org.jspecify.annotations.NullMarked;
