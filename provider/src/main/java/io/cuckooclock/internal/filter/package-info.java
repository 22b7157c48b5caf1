/** The cuckoo filter that remembers keys, over their hashes. */
@NullMarked
package io.cuckooclock.internal.filter;

import org.jspecify.annotations.NullMarked;
