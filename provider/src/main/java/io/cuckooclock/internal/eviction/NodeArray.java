package io.cuckooclock.internal.eviction;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An array of nodes in which each node knows its index, optionally with a {@code long} key beside
 * each. A node has no room for an index, so its {@code next} link names a page of 64 and its six
 * policy bits name the place in it.
 */
final class NodeArray {
  private static final int PAGE = 64;
  private static final long[] NO_KEYS = {};
  private static final Page[] NO_PAGES = {};

  private final HeapSizes sizes;
  private final boolean keyed;
  private final long pageBytes;
  private @Nullable Page[] pages = NO_PAGES;
  private int pageCount;
  private int size;
  private long bytes;

  NodeArray(boolean keyed, HeapSizes sizes) {
    this.sizes = sizes;
    this.keyed = keyed;
    this.pageBytes =
        sizes.instance(Page.class)
            + sizes.array(Node.class, PAGE)
            + (keyed ? sizes.array(long.class, PAGE) : 0);
  }

  int size() {
    return size;
  }

  long bytes() {
    return bytes;
  }

  Node get(int index) {
    return requireNonNull(pageOf(index).nodes[index % PAGE]);
  }

  long key(int index) {
    return pageOf(index).keys[index % PAGE];
  }

  int indexOf(Node node) {
    return ((Page) requireNonNull(node.next)).firstIndex + node.policyBits();
  }

  void set(int index, Node node, long key) {
    Page page = pageOf(index);
    page.nodes[index % PAGE] = node;
    if (keyed) {
      page.keys[index % PAGE] = key;
    }
    node.next = page;
    node.setPolicyBits(index % PAGE);
  }

  /** Allocates what the next {@link #add} needs, so that the budget can make room for it first. */
  void prepareToAdd() {
    if (size == pageCount * PAGE) {
      if (pageCount == pages.length) {
        pages = Arrays.copyOf(pages, pageCount + pageCount / 4 + 1);
      }
      pages[pageCount++] = new Page(size, keyed ? new long[PAGE] : NO_KEYS);
      measure();
    }
  }

  void add(Node node, long key) {
    prepareToAdd();
    set(size++, node, key);
  }

  /** Removes a node; the last one takes its index. */
  void remove(Node node) {
    int last = --size;
    set(indexOf(node), get(last), keyed ? key(last) : 0);
    pageOf(last).nodes[last % PAGE] = null;
    node.next = null;
    // The slack keeps a full cache from dropping and making a page on every miss.
    if (size == 0 || size < (pageCount - 1) * PAGE - PAGE / 2) {
      dropLastPage();
    }
  }

  private void dropLastPage() {
    pages[--pageCount] = null;
    if (pageCount <= pages.length / 2) {
      pages = pageCount == 0 ? NO_PAGES : Arrays.copyOf(pages, pageCount);
    }
    measure();
  }

  private void measure() {
    bytes = pageCount == 0 ? 0 : pageCount * pageBytes + sizes.array(Page.class, pages.length);
  }

  private Page pageOf(int index) {
    return requireNonNull(pages[index / PAGE]);
  }

  /** A node only so that a node's link can point to it. */
  private static final class Page extends Node {
    final @Nullable Node[] nodes = new Node[PAGE];
    final long[] keys;
    final int firstIndex;

    Page(int firstIndex, long[] keys) {
      super(0);
      this.firstIndex = firstIndex;
      this.keys = keys;
    }
  }
}
