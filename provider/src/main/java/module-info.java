/** A JCache provider that is told how many bytes it may use, and keeps to it. */
@SuppressWarnings("module") // The starter is built after this module.
module io.cuckooclock {
  requires transitive cache.api;
  requires java.management;
  requires jdk.management;
  requires jdk.unsupported;
  requires static java.xml;
  requires static com.google.errorprone.annotations;
  requires static org.jspecify;

  exports io.cuckooclock;
  exports io.cuckooclock.spi;
  exports io.cuckooclock.transport;
  exports io.cuckooclock.internal.spring to
      io.cuckooclock.spring.boot;

  uses io.cuckooclock.transport.Transport;

  provides javax.cache.spi.CachingProvider with
      io.cuckooclock.spi.CuckooClockCachingProvider;
}
