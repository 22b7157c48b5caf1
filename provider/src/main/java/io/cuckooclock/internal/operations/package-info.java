/** What an operator sees of a manager and does to it, on JMX or through the actuator. */
@NullMarked
package io.cuckooclock.internal.operations;

import org.jspecify.annotations.NullMarked;
