/** What the Spring starter needs of a cache beyond the public API. It names no class of Spring. */
@NullMarked
package io.cuckooclock.internal.spring;

import org.jspecify.annotations.NullMarked;
