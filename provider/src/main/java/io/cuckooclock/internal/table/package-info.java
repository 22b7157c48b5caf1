/** The hash table, its entries, and the claims that let one thread at a time write a key. */
@NullMarked
package io.cuckooclock.internal.table;

import org.jspecify.annotations.NullMarked;
