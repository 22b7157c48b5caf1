package io.cuckooclock.tck;

import com.google.inject.Guice;
import com.google.inject.Injector;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.annotation.BeanProvider;
import org.jsr107.ri.annotations.guice.module.CacheAnnotationsModule;

/** Gives the TCK's annotation tests beans that the reference interceptors tie to our caches. */
public final class GuiceBeanProvider implements BeanProvider {
  private final Injector injector =
      Guice.createInjector(
          new CacheAnnotationsModule(),
          binder ->
              binder
                  .bind(CacheManager.class)
                  .toInstance(Caching.getCachingProvider().getCacheManager()));

  @Override
  public <T> T getBeanByType(Class<T> beanClass) {
    return injector.getInstance(beanClass);
  }
}
