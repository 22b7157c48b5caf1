/** An ordinary Hibernate application, which names no class of the cache. */
@NullMarked
package io.cuckooclock.demo.library;

import org.jspecify.annotations.NullMarked;
