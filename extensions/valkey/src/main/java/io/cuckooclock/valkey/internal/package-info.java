/** Invalidations over the publish and subscribe commands of Valkey or Redis. */
@NullMarked
package io.cuckooclock.valkey.internal;

import org.jspecify.annotations.NullMarked;
