/** The timing wheel and the reaper, over intrusive timers. */
@NullMarked
package io.cuckooclock.internal.expiry;

import org.jspecify.annotations.NullMarked;
