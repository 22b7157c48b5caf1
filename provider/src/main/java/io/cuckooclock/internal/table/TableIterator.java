package io.cuckooclock.internal.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/**
 * Walks a table a bucket at a time. Its place is a hash, not an index, so resizing between two
 * steps makes it neither skip an entry nor repeat one.
 */
final class TableIterator<K, V> implements Iterator<Entry<K, V>> {
  private final Segment<K, V>[] segments;
  private final List<Entry<K, V>> bucket = new ArrayList<>();
  private Iterator<Entry<K, V>> pending = Collections.emptyIterator();
  private int segment;
  private int position;

  TableIterator(Segment<K, V>[] segments) {
    this.segments = segments;
  }

  @Override
  public boolean hasNext() {
    while (!pending.hasNext() && segment < segments.length) {
      if (position < Segment.POSITIONS) {
        bucket.clear();
        position = segments[segment].collectBucket(position, bucket);
        pending = bucket.iterator();
      } else {
        pending = segments[segment++].overflow();
        position = 0;
      }
    }
    return pending.hasNext();
  }

  @Override
  public Entry<K, V> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return pending.next();
  }
}
