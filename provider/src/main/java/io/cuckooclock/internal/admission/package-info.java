/** The cuckoo filter that remembers keys, over their hashes. */
@NullMarked
package io.cuckooclock.internal.admission;

import org.jspecify.annotations.NullMarked;
