package io.cuckooclock.internal.filter;

import java.util.Arrays;

/** An array of longs in pages, so that it resizes in small steps and is never one huge object. */
final class PagedLongs {
  private static final int PAGE_SHIFT = 12;
  static final int PAGE = 1 << PAGE_SHIFT;

  private long[][] pages = new long[0][];
  private int length;

  int length() {
    return length;
  }

  int pages() {
    return pages.length;
  }

  long get(int index) {
    return pages[index >>> PAGE_SHIFT][index & (PAGE - 1)];
  }

  void set(int index, long value) {
    pages[index >>> PAGE_SHIFT][index & (PAGE - 1)] = value;
  }

  /** Cuts the end off, or adds zeros to it. */
  void setLength(int newLength) {
    int kept = Math.min(length, newLength) >>> PAGE_SHIFT;
    long[][] resized = Arrays.copyOf(pages, (newLength + PAGE - 1) >>> PAGE_SHIFT);
    for (int page = kept; page < resized.length; page++) {
      int size = Math.min(PAGE, newLength - page * PAGE);
      resized[page] = page < pages.length ? Arrays.copyOf(pages[page], size) : new long[size];
    }
    pages = resized;
    length = newLength;
  }
}
