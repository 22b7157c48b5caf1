/** The account of bytes, which ties the eviction policy and the timing wheel together. */
@NullMarked
package io.cuckooclock.internal.budget;

import org.jspecify.annotations.NullMarked;
