/** What is known about a class and its instances, found once and shared by weighing and copying. */
@NullMarked
package io.cuckooclock.internal.objects;

import org.jspecify.annotations.NullMarked;
