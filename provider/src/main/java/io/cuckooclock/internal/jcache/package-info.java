/** The standard's face: operations, the iterator, entry processors and the live configuration. */
@NullMarked
package io.cuckooclock.internal.jcache;

import org.jspecify.annotations.NullMarked;
