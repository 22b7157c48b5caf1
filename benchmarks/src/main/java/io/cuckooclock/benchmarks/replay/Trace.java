package io.cuckooclock.benchmarks.replay;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** A sequence of requests, with the keys numbered from 0 in the order of first appearance. */
public final class Trace {
  /** The size of a request that states none. */
  static final int NO_SIZE = -1;

  private final String name;
  private final int[] keys;
  private final int[] sizes;
  private final List<String> cacheNames;
  private final int[] caches;
  private final int[] costs;
  private final int distinctKeys;
  private final OptionalLong firstLineWithSize;
  private final OptionalLong firstLineWithoutSize;

  private Trace(Builder builder) {
    name = builder.name;
    keys = builder.keys.build().toArray();
    sizes = builder.sizes.build().toArray();
    cacheNames = List.copyOf(builder.cacheNumbers.keySet());
    caches = builder.caches.build().toArray();
    costs = builder.costs.build().toArray();
    distinctKeys = builder.numbers.size();
    firstLineWithSize = builder.firstLineWithSize;
    firstLineWithoutSize = builder.firstLineWithoutSize;
  }

  /** Reads a file or, if there is none of that name, generates the {@link Workload} so named. */
  public static Trace load(String source) throws IOException {
    return load(source, Integer.MAX_VALUE);
  }

  /** Loads no more than the first so many requests. */
  static Trace load(String source, int requests) throws IOException {
    Path file = Path.of(source);
    if (Files.exists(file) && !Files.isDirectory(file)) {
      return TraceReader.read(file, requests);
    }
    for (Workload workload : Workload.values()) {
      if (workload.toString().equalsIgnoreCase(source)) {
        return workload.generate(requests);
      }
    }
    throw new IllegalArgumentException(
        "\"%s\" is neither a file nor a built-in workload %s"
            .formatted(source, Arrays.toString(Workload.values())));
  }

  public String name() {
    return name;
  }

  public int length() {
    return keys.length;
  }

  public int distinctKeys() {
    return distinctKeys;
  }

  public int key(int request) {
    return keys[request];
  }

  /** Returns the bytes that a request states, or the default if it states none. */
  int size(int request, int defaultSize) {
    return sizes[request] == NO_SIZE ? defaultSize : sizes[request];
  }

  /** The names of the caches, in the order of first appearance; none in a trace of one cache. */
  List<String> caches() {
    return cacheNames;
  }

  int cache(int request) {
    return caches[request];
  }

  /** The microseconds that the request takes if it misses. */
  int cost(int request) {
    return costs[request];
  }

  OptionalLong firstLineWithSize() {
    return firstLineWithSize;
  }

  OptionalLong firstLineWithoutSize() {
    return firstLineWithoutSize;
  }

  /** Collects requests and numbers their keys. */
  static final class Builder {
    private final String name;
    private final Map<Object, Integer> numbers = new HashMap<>();
    private final IntStream.Builder keys = IntStream.builder();
    private final IntStream.Builder sizes = IntStream.builder();
    private final Map<String, Integer> cacheNumbers = new LinkedHashMap<>();
    private final IntStream.Builder caches = IntStream.builder();
    private final IntStream.Builder costs = IntStream.builder();
    private int length;
    private OptionalLong firstLineWithSize = OptionalLong.empty();
    private OptionalLong firstLineWithoutSize = OptionalLong.empty();

    Builder(String name) {
      this.name = name;
    }

    int length() {
      return length;
    }

    void add(Object key, int size, long line) {
      keys.add(numbers.computeIfAbsent(key, unused -> numbers.size()));
      sizes.add(size);
      length++;
      if (size != NO_SIZE && firstLineWithSize.isEmpty()) {
        firstLineWithSize = OptionalLong.of(line);
      } else if (size == NO_SIZE && firstLineWithoutSize.isEmpty()) {
        firstLineWithoutSize = OptionalLong.of(line);
      }
    }

    int caches() {
      return cacheNumbers.size();
    }

    void add(String cache, String key, int size, int cost, long line) {
      int number = cacheNumbers.computeIfAbsent(cache, unused -> cacheNumbers.size());
      caches.add(number);
      costs.add(cost);
      add(number + " " + key, size, line);
    }

    Trace build() {
      return new Trace(this);
    }
  }
}
