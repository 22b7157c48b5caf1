package io.cuckooclock.spring.boot;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.cache.Cache;
import org.springframework.cache.interceptor.BasicOperation;
import org.springframework.cache.interceptor.CacheAspectSupport;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheOperationInvocationContext;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.cache.interceptor.CacheableOperation;
import org.springframework.cache.transaction.TransactionAwareCacheDecorator;
import org.springframework.core.PriorityOrdered;
import org.springframework.core.ReactiveAdapterRegistry;

/**
 * Gives each operation of each call views of the starter's caches. Spring resolves an operation's
 * caches once for the call, and uses them for both its read and its put. So a view knows what a
 * shared {@link Cache} cannot: which annotation a put comes from, and which miss it fills.
 */
final class CacheViews {
  private CacheViews() {}

  static Collection<? extends Cache> of(
      CacheOperationInvocationContext<?> call, Collection<? extends Cache> resolved) {
    BasicOperation operation = call.getOperation();
    if (operation instanceof CacheableOperation cacheable && cacheable.isSync()) {
      return resolved; // one method of the cache both reads and puts
    }
    List<Cache> views = new ArrayList<>(resolved.size());
    CacheableView previous = null;
    for (Cache cache : resolved) {
      Cache target =
          cache.getClass() == TransactionAwareCacheDecorator.class
              ? ((TransactionAwareCacheDecorator) cache).getTargetCache()
              : cache;
      if (!(target instanceof StarterCache ours)) {
        views.add(cache);
        continue;
      }
      Cache view;
      if (operation instanceof CacheableOperation) {
        previous = new CacheableView(ours, previous);
        view = previous;
      } else {
        view = new ChangeView(ours, !isAsynchronous(call.getMethod().getReturnType()));
      }
      views.add(cache instanceof StarterCache ? view : new TransactionAwareCacheDecorator(view));
    }
    return views;
  }

  private static boolean isAsynchronous(Class<?> result) {
    return CompletionStage.class.isAssignableFrom(result)
        || (!result.isPrimitive()
            && ReactiveAdapterRegistry.getSharedInstance().getAdapter(result) != null);
  }

  /**
   * Spring's interceptor, with views of whatever a resolver or a named cache manager gives. It asks
   * the original for its parts only when they are needed, as they may be beans not yet made.
   */
  @SuppressWarnings("serial") // No more serializable than the original, whose parts are not.
  private static final class Viewing extends CacheInterceptor {
    Viewing(CacheInterceptor original, BeanFactory beans) {
      configure(
          original::getErrorHandler, original::getKeyGenerator, original::getCacheResolver, null);
      setCacheOperationSource(original.getCacheOperationSource());
      setBeanFactory(beans);
    }

    @Override
    protected Collection<? extends Cache> getCaches(
        CacheOperationInvocationContext<CacheOperation> call, CacheResolver resolver) {
      return of(call, super.getCaches(call, resolver));
    }
  }

  /**
   * Replaces Spring's own interceptor. Of AspectJ's, or an application's subclass, it can only wrap
   * the default resolver.
   */
  record Installer(ListableBeanFactory beans)
      implements BeanPostProcessor, PriorityOrdered, SmartInitializingSingleton {

    /** Making any other post-processor may already make the interceptor. */
    @Override
    public int getOrder() {
      return LOWEST_PRECEDENCE;
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
      return bean.getClass() == CacheInterceptor.class
          ? new Viewing((CacheInterceptor) bean, beans)
          : bean;
    }

    @Override
    public void afterSingletonsInstantiated() {
      for (var aspect : beans.getBeansOfType(CacheAspectSupport.class, false, false).values()) {
        if (!(aspect instanceof Viewing)) {
          aspect.afterSingletonsInstantiated(); // finds its resolver, if it has not yet
          CacheResolver resolver = requireNonNull(aspect.getCacheResolver());
          aspect.setCacheResolver(call -> of(call, resolver.resolveCaches(call)));
        }
      }
    }
  }
}
