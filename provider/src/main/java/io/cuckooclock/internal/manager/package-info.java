/** Cache managers: which cache gets which budget, and the life cycle of both. */
@NullMarked
package io.cuckooclock.internal.manager;

import org.jspecify.annotations.NullMarked;
