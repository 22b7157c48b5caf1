/** The interface that an extension implements to carry invalidations between nodes. */
@NullMarked
package io.cuckooclock.transport;

import org.jspecify.annotations.NullMarked;
