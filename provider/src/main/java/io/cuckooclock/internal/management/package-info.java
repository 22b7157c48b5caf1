/** Counters, usage figures and MXBeans. */
@NullMarked
package io.cuckooclock.internal.management;

import org.jspecify.annotations.NullMarked;
