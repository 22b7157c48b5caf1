/** Makes CuckooClock the cache of a Spring Boot application and of its Hibernate. */
@NullMarked
package io.cuckooclock.spring.boot;

import org.jspecify.annotations.NullMarked;
