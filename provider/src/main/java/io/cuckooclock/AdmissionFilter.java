package io.cuckooclock;

/**
 * A live view of the cuckoo filter that remembers keys which were refused or evicted. Caches that
 * share a budget share its filter. Not for users to implement: it may gain methods.
 *
 * @param <K> the type of keys
 */
public interface AdmissionFilter<K> {
  /** Returns whether the key is stored or remembered. Rarely true for a key that is neither. */
  boolean mightContain(K key);

  /** Returns the number of fingerprints in the filter. */
  long size();

  /** Returns the number of slots in the filter: 0 until it is first needed. */
  long capacity();
}
