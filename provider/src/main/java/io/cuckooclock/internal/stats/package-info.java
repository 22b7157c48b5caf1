/** Counters, usage figures and MXBeans. */
@NullMarked
package io.cuckooclock.internal.stats;

import org.jspecify.annotations.NullMarked;
