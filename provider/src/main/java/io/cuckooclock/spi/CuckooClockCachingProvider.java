package io.cuckooclock.spi;

import io.cuckooclock.internal.manager.Managers;
import java.net.URI;
import java.util.Properties;
import javax.cache.CacheManager;
import javax.cache.configuration.OptionalFeature;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;

/**
 * CuckooClock's {@link CachingProvider}. {@link javax.cache.Caching#getCachingProvider()} finds it;
 * name this class only where several providers are present.
 */
public final class CuckooClockCachingProvider implements CachingProvider {
  private static final URI DEFAULT_URI = URI.create("urn:cuckooclock:default");

  private final Managers managers = new Managers(this);

  /** Creates a provider with no managers. */
  public CuckooClockCachingProvider() {}

  @Override
  public CacheManager getCacheManager(
      @Nullable URI uri, @Nullable ClassLoader loader, @Nullable Properties properties) {
    return managers.open(
        orDefault(uri),
        orDefault(loader),
        properties == null ? getDefaultProperties() : properties);
  }

  @Override
  public CacheManager getCacheManager(@Nullable URI uri, @Nullable ClassLoader loader) {
    return getCacheManager(uri, loader, null);
  }

  @Override
  public CacheManager getCacheManager() {
    return getCacheManager(null, null, null);
  }

  /** Returns this class's own loader, so that frameworks in one application meet in one manager. */
  @Override
  public ClassLoader getDefaultClassLoader() {
    ClassLoader own = getClass().getClassLoader();
    return own != null ? own : ClassLoader.getSystemClassLoader();
  }

  @Override
  public URI getDefaultURI() {
    return DEFAULT_URI;
  }

  @Override
  public Properties getDefaultProperties() {
    return new Properties();
  }

  @Override
  public void close() {
    managers.close(null, null);
  }

  @Override
  public void close(@Nullable ClassLoader loader) {
    managers.close(null, orDefault(loader));
  }

  @Override
  public void close(@Nullable URI uri, @Nullable ClassLoader loader) {
    managers.close(orDefault(uri), orDefault(loader));
  }

  @Override
  public boolean isSupported(OptionalFeature feature) {
    return feature == OptionalFeature.STORE_BY_REFERENCE;
  }

  private URI orDefault(@Nullable URI uri) {
    return uri == null ? DEFAULT_URI : uri;
  }

  private ClassLoader orDefault(@Nullable ClassLoader loader) {
    return loader == null ? getDefaultClassLoader() : loader;
  }
}
