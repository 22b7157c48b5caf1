/** The eviction policies, over intrusive nodes with a hash and a weight. */
@NullMarked
package io.cuckooclock.internal.eviction;

import org.jspecify.annotations.NullMarked;
