/** The protocol by which a change on one node invalidates the others. */
@NullMarked
package io.cuckooclock.internal.invalidation;

import org.jspecify.annotations.NullMarked;
