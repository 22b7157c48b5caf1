/** A Spring Boot application that caches both method results and Hibernate's rows. */
@NullMarked
package io.cuckooclock.shop;

import org.jspecify.annotations.NullMarked;
