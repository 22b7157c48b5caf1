/** Publishes CuckooClock's figures as Micrometer meters. */
@NullMarked
package io.cuckooclock.micrometer;

import org.jspecify.annotations.NullMarked;
