package io.cuckooclock.benchmarks.speed.probes;

import io.cuckooclock.benchmarks.jvm.Child;
import javax.cache.Cache;
import javax.cache.Caching;
import javax.cache.configuration.MutableConfiguration;

/** The milliseconds from looking up the only provider on the class path to its first hit. */
public final class StartUp {
  private StartUp() {}

  public static void main(String[] args) {
    long start = System.nanoTime();
    Cache<String, String> cache =
        Caching.getCachingProvider()
            .getCacheManager()
            .createCache("first", new MutableConfiguration<>());
    cache.put("key", "value");
    if (!"value".equals(cache.get("key"))) {
      throw new IllegalStateException("The first get missed");
    }
    Child.answer((System.nanoTime() - start) / 1e6);
  }
}
