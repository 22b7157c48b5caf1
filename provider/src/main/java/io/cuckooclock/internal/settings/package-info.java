/** Turns text and code into one validated, immutable description of a cache. */
@NullMarked
package io.cuckooclock.internal.settings;

import org.jspecify.annotations.NullMarked;
