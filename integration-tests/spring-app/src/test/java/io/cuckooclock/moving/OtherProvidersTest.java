package io.cuckooclock.moving;

import static io.cuckooclock.moving.Contexts.cache;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.spi.CuckooClockCachingProvider;
import java.net.URI;
import java.util.Map;
import java.util.Properties;
import javax.cache.CacheManager;
import javax.cache.configuration.OptionalFeature;
import javax.cache.spi.CachingProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;

/** Properties that name another cache, which is gone or is still there. */
class OtherProvidersTest {
  @RegisterExtension final Logged logged = new Logged();

  private final ApplicationContextRunner contexts =
      Contexts.withStarter()
          .withPropertyValues(
              "spring.cache.cache-names=books", "cuckooclock.cache.books.max-entries=7");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spring.cache.type=caffeine",
        "spring.cache.type=REDIS",
        "spring.cache.type=ehcache",
        "spring.cache.jcache.provider=com.example.GoneProvider"
      })
  void theStarterTakesThePlaceOfOneThatIsGone(String leftover) {
    contexts
        .withPropertyValues(leftover)
        .run(
            context -> {
              assertThat(cache(context, "books").usage().maxEntries()).hasValue(7);
              assertThat(logged.warnings())
                  .singleElement()
                  .asString()
                  .contains(leftover.split("=", -1)[0], "takes its place");
            });
  }

  @Test
  void anotherProviderThatIsThereServesSpringAndHibernate() {
    String other = Other.class.getName();
    // The standard remembers a named provider for each class loader.
    var loader = new FilteredClassLoader("com.example");
    contexts
        .withClassLoader(loader)
        .withPropertyValues("spring.cache.jcache.provider=" + other)
        .withBean(
            LocalContainerEntityManagerFactoryBean.class,
            () -> Units.on(Units.newDatabase(), Map.of()))
        .run(
            context -> {
              assertThat(context.containsBean("cuckooClockManager")).isFalse();
              assertThat(context.getBean(CacheManager.class).getCacheNames())
                  .contains("books", Account.REGION);
              assertThat(logged.warnings()).singleElement().asString().contains(other, "is off");
            });
  }

  @Test
  void aManagerBeanOfTheApplicationsVoidsTheSettingsAloud() {
    contexts
        .withBean(
            "own", CacheManager.class, () -> new CuckooClockCachingProvider().getCacheManager())
        .run(
            context ->
                assertThat(logged.warnings()).singleElement().asString().contains("own", "is off"));
  }

  /** Has one manager, whatever is asked for. */
  public static final class Other implements CachingProvider {
    private static final CachingProvider REAL = new CuckooClockCachingProvider();

    @Override
    public CacheManager getCacheManager(URI uri, ClassLoader loader, Properties properties) {
      return getCacheManager();
    }

    @Override
    public CacheManager getCacheManager(URI uri, ClassLoader loader) {
      return getCacheManager();
    }

    @Override
    public CacheManager getCacheManager() {
      return REAL.getCacheManager();
    }

    @Override
    public ClassLoader getDefaultClassLoader() {
      return REAL.getDefaultClassLoader();
    }

    @Override
    public URI getDefaultURI() {
      return REAL.getDefaultURI();
    }

    @Override
    public Properties getDefaultProperties() {
      return new Properties();
    }

    @Override
    public void close() {}

    @Override
    public void close(ClassLoader loader) {}

    @Override
    public void close(URI uri, ClassLoader loader) {}

    @Override
    public boolean isSupported(OptionalFeature feature) {
      return false;
    }
  }
}
