/** A JCache provider that is told how many bytes it may use, and keeps to it. */
module io.cuckooclock {
  requires transitive cache.api;
  requires java.management;
  requires jdk.management;
  requires jdk.unsupported;
  requires static com.google.errorprone.annotations;
  requires static org.jspecify;

  exports io.cuckooclock;
  exports io.cuckooclock.spi;
  exports io.cuckooclock.transport;

  uses io.cuckooclock.transport.Transport;

  provides javax.cache.spi.CachingProvider with
      io.cuckooclock.spi.CuckooClockCachingProvider;
}
