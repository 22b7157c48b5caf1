/** Serves the same requests from a lending library without and with the cache, and compares. */
@NullMarked
package io.cuckooclock.demo;

import org.jspecify.annotations.NullMarked;
