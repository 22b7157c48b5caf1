/** The JVMs and servers that integration tests start. */
@NullMarked
package io.cuckooclock.support;

import org.jspecify.annotations.NullMarked;
