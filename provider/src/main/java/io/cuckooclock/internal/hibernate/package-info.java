/**
 * What keeps Hibernate's regions fresh. It goes by class and region name, so needs no Hibernate.
 */
@NullMarked
package io.cuckooclock.internal.hibernate;

import org.jspecify.annotations.NullMarked;
