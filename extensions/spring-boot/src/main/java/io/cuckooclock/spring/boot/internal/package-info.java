/** Public only so that {@link java.util.ServiceLoader} can make it. No part of the API. */
@NullMarked
package io.cuckooclock.spring.boot.internal;

import org.jspecify.annotations.NullMarked;
