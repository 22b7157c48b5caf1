package io.cuckooclock.spring.boot.internal;

import java.net.URL;
import java.util.Map;
import java.util.function.Function;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.boot.registry.classloading.spi.ClassLoaderService;
import org.hibernate.service.spi.ServiceContributor;
import org.jspecify.annotations.Nullable;

/**
 * Shows the starter a persistence unit's settings once Hibernate has merged them from all its
 * sources. It does nothing for a unit that Spring has not built.
 */
public final class HibernateSettingsHook implements ServiceContributor {
  /** May change the settings. It is told how Hibernate would locate a file. */
  public interface Chooser {
    void choose(Map<String, Object> settings, Function<String, @Nullable URL> locator);
  }

  /** The setting that holds the {@link Chooser}. */
  public static final String SETTING = "io.cuckooclock.handover";

  @Override
  public void contribute(StandardServiceRegistryBuilder registry) {
    Map<String, Object> settings = registry.getSettings();
    if (settings.remove(SETTING) instanceof Chooser chooser) {
      var loaders = registry.getBootstrapServiceRegistry().requireService(ClassLoaderService.class);
      chooser.choose(settings, loaders::locateResource);
    }
  }
}
