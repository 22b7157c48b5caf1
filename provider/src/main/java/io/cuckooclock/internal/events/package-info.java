/** Listener registrations, and the ordered delivery of events. */
@NullMarked
package io.cuckooclock.internal.events;

import org.jspecify.annotations.NullMarked;
