package io.cuckooclock.benchmarks.speed.jmh;

/** What the threads of a throughput benchmark do. */
public enum Workload {
  GET("get", "get"),
  LIFETIME("get, with a lifetime", "get"),
  MIXED("75% get, 25% put", "mixed"),
  CHURN("get, put on a miss", "churn"),
  INVOKE("invoke", "invoke"),
  COPY("get by value", "get"),
  STORE("put by value", "store"),
  INSERT("put of a new key", "insert"),
  FAST("get, with a lifetime and expiry-check = fast", "get");

  private final String title;
  private final String method;

  Workload(String title, String method) {
    this.title = title;
    this.method = method;
  }

  public String title() {
    return title;
  }

  /** Returns the name of the method in {@link CacheBenchmark} and {@link MapBenchmark}. */
  public String method() {
    return method;
  }

  /** Returns whether a plain map, which neither evicts, expires nor copies, can do the same. */
  public boolean suitsMap() {
    return this == GET || this == MIXED || this == INVOKE;
  }

  boolean copies() {
    return this == COPY || this == STORE;
  }

  boolean expires() {
    return this == LIFETIME || this == FAST;
  }

  boolean evicts() {
    return this == CHURN || this == INSERT;
  }
}
