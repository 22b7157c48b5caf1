/** The protocol by which a change on one node invalidates the others. */
@NullMarked
package io.cuckooclock.internal.cluster;

import org.jspecify.annotations.NullMarked;
