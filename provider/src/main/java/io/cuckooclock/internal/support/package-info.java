/** Plumbing that several packages need. */
@NullMarked
package io.cuckooclock.internal.support;

import org.jspecify.annotations.NullMarked;
