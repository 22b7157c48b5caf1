/** What Hibernate and Spring need from a cache, by class and region name only. */
@NullMarked
package io.cuckooclock.internal.frameworks;

import org.jspecify.annotations.NullMarked;
