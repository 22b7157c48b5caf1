package io.cuckooclock.internal.cluster;

import io.cuckooclock.InvalidationMode;
import io.cuckooclock.Usage;
import io.cuckooclock.internal.hibernate.OpenWriters;
import io.cuckooclock.internal.hibernate.TimestampsRegion;
import io.cuckooclock.internal.settings.InvalidationSettings;
import io.cuckooclock.internal.settings.Text;
import io.cuckooclock.internal.store.Store;
import io.cuckooclock.internal.support.Log;
import io.cuckooclock.transport.Transport;
import java.time.Duration;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.concurrent.ThreadFactory;
import javax.cache.CacheException;

/** A manager's membership among the nodes that share a channel. */
public final class Cluster implements AutoCloseable {
  /** Below this, ordinary pauses would keep the caches empty. */
  private static final Duration LEAST_BOUND = Duration.ofMillis(100);

  private final ConnectionLoop connectionLoop;
  private final Sweeper sweeper;

  /** Says goodbye for a JVM that ends without closing its manager. */
  private final Thread shutdownHook;

  private Cluster(ConnectionLoop connectionLoop, ThreadFactory threads) {
    this.connectionLoop = connectionLoop;
    this.sweeper = new Sweeper(connectionLoop.protocol(), threads);
    this.shutdownHook = threads.newThread(connectionLoop::leave);
  }

  /**
   * Connects, and waits until this node is in step or the first attempt has failed. A server that
   * is down or refuses is no error: it is logged, and the node serves misses until that changes.
   *
   * @throws CacheException if no transport takes the URI, or a setting cannot work
   */
  public static Cluster join(
      InvalidationSettings settings, ClassLoader loader, ThreadFactory threads) {
    if (settings.maxStaleness().compareTo(LEAST_BOUND) < 0) {
      throw new CacheException(
          "cuckooclock.invalidation.max-staleness is "
              + settings.maxStaleness().toMillis()
              + "ms, but must be at least "
              + LEAST_BOUND.toMillis()
              + "ms");
    }
    UUID random = UUID.randomUUID();
    long id = random.getMostSignificantBits() ^ random.getLeastSignificantBits();
    Timing timing =
        Timing.of(
            settings.maxStaleness(), settings.maxStalenessInFailure(), settings.forgetAfter());
    Timeline timeline = new Timeline(System::nanoTime, System::currentTimeMillis);
    ConnectionLoop connectionLoop =
        new ConnectionLoop(
            settings,
            wake -> new InvalidationProtocol(id, timing, timeline, wake),
            receiver -> open(settings, loader, receiver),
            threads);
    var cluster = new Cluster(connectionLoop, threads);
    cluster.start();
    return cluster;
  }

  /**
   * Ties a cache to those of its name on other nodes. Not for one whose mode is {@code NONE}.
   *
   * @param writers the cache's own, if it is a timestamps region
   */
  public void attach(String name, InvalidationMode mode, Store<?, ?> store, OpenWriters writers) {
    attach(connectionLoop.protocol(), name, mode, store, writers);
  }

  static void attach(
      InvalidationProtocol protocol,
      String name,
      InvalidationMode mode,
      Store<?, ?> store,
      OpenWriters writers) {
    if (TimestampsRegion.isNamed(name)) {
      var invalidator = new TimestampsInvalidator(name, protocol);
      invalidator.attach();
      writers.observe(invalidator);
      store.reader().rewriteBy(invalidator);
      store.intercept(invalidator);
    } else {
      var invalidator =
          new CacheInvalidator(name, mode == InvalidationMode.WRITES, store, protocol);
      protocol.attach(Message.cacheId(name), invalidator);
      store.intercept(invalidator);
    }
  }

  public void detach(String cacheName) {
    TimestampsInvalidator.idsOf(cacheName).forEach(connectionLoop.protocol()::detach);
  }

  public Usage.Invalidation usage() {
    return connectionLoop.protocol().usage();
  }

  /** Sends the last changes and leaves, after the caches have closed. Closing twice is harmless. */
  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    } catch (IllegalStateException | SecurityException e) {
      // The JVM is ending, or the hook was never added.
    }
    try {
      connectionLoop.close();
    } finally {
      sweeper.close();
    }
  }

  private void start() {
    sweeper.start();
    connectionLoop.start();
    try {
      Runtime.getRuntime().addShutdownHook(shutdownHook);
    } catch (IllegalStateException e) {
      connectionLoop.leave(); // the JVM is already ending
    } catch (SecurityException e) {
      Log.warn("May not add a shutdown hook: close the manager, or other nodes will wait for it.");
    }
  }

  /** The manager's loader may be narrower than ours, or not see this copy of the interface. */
  private static Transport.Link open(
      InvalidationSettings settings, ClassLoader loader, Transport.Receiver receiver) {
    Throwable broken = null;
    for (ClassLoader candidate : new ClassLoader[] {loader, Cluster.class.getClassLoader()}) {
      try {
        for (Transport transport : ServiceLoader.load(Transport.class, candidate)) {
          Optional<Transport.Link> link =
              transport.open(settings.uri(), settings.channel(), receiver);
          if (link.isPresent()) {
            return link.get();
          }
        }
      } catch (IllegalArgumentException e) {
        throw new CacheException("cuckooclock.invalidation.uri is not valid: " + e.getMessage());
      } catch (ServiceConfigurationError | LinkageError e) {
        broken = e;
      }
    }
    String scheme = settings.uri().substring(0, Math.max(0, settings.uri().indexOf(':')));
    throw new CacheException(
        "cuckooclock.invalidation.uri is set, but no transport takes the scheme "
            + Text.quote(scheme)
            + ". For redis://, rediss:// and redis-sentinel://, add the artifact"
            + " io.cuckooclock:cuckooclock-valkey with its dependencies; for a single node, remove"
            + " the setting.",
        broken);
  }
}
