package io.cuckooclock.tck;

import com.google.inject.Guice;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.annotation.BeanProvider;
import org.jsr107.ri.annotations.guice.module.CacheAnnotationsModule;

/** Gives the TCK's annotation tests beans that the reference interceptors tie to our caches. */
public final class GuiceBeanProvider implements BeanProvider {
  /** Each bean has its own injector, because other tests of the TCK close the default manager. */
  @Override
  public <T> T getBeanByType(Class<T> beanClass) {
    CacheManager manager = Caching.getCachingProvider().getCacheManager();
    return Guice.createInjector(
            new CacheAnnotationsModule(),
            binder -> binder.bind(CacheManager.class).toInstance(manager))
        .getInstance(beanClass);
  }
}
