package io.cuckooclock.tck.app;

import io.cuckooclock.CuckooClockCache;
import java.io.IOException;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * A user's program. It weighs and copies JDK types and its own, starts the provider's threads,
 * leaves a timer pending, and ends without closing anything. It writes its answers to the file that
 * its argument names, as the JVM may print on standard output too.
 */
public final class Shop {
  private Shop() {}

  public static void main(String[] args) throws InterruptedException, IOException, JMException {
    List<String> answers = new ArrayList<>();
    CacheManager manager = Caching.getCachingProvider().getCacheManager();
    Cache<String, Order> orders =
        manager.createCache(
            "orders",
            new MutableConfiguration<String, Order>()
                .setStatisticsEnabled(true)
                .setManagementEnabled(true)
                .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Duration.ONE_HOUR)));
    var order = new Order();
    order.lines.add(new Line("tea", new BigDecimal("4.50"), LocalDate.of(2030, 1, 1)));
    order.milestones.put("paid", Date.from(Instant.EPOCH));
    orders.put("first", order);
    order.lines.clear();
    answers.add("kept " + orders.get("first").lines.get(0).article());

    CuckooClockCache<?, ?> vendor = orders.unwrap(CuckooClockCache.class);
    answers.add("charged " + (vendor.usage().bytes() > 0));
    answers.add("expired " + hearsOfAnExpiry(manager));
    answers.add("managed " + isManagedOverJmx());
    answers.add("named module " + vendor.getClass().getModule().isNamed());
    Files.write(Path.of(args[0]), answers);
  }

  /** JMX reflects on a bean from outside its module, so this reads every attribute. */
  private static boolean isManagedOverJmx() throws JMException {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    Map<String, Object> values = new HashMap<>();
    for (ObjectName bean : server.queryNames(new ObjectName("*:CacheManager=*,*"), null)) {
      for (MBeanAttributeInfo attribute : server.getMBeanInfo(bean).getAttributes()) {
        values.put(attribute.getName(), server.getAttribute(bean, attribute.getName()));
      }
    }
    var manager = server.queryNames(new ObjectName("*:type=Manager,*"), null).iterator().next();
    String[] signature = {String.class.getName(), String.class.getName()};
    Object evicted = server.invoke(manager, "evict", new Object[] {"orders", "first"}, signature);
    return values.get("Entries").equals(1L)
        && values.get("CachePuts").equals(1L)
        && server.getAttribute(manager, "Caches") != null
        && evicted.equals(1L);
  }

  private static boolean hearsOfAnExpiry(CacheManager manager) throws InterruptedException {
    var expired = new CountDownLatch(1);
    CacheEntryExpiredListener<String, String> listener = events -> expired.countDown();
    var configuration =
        new MutableConfiguration<String, String>()
            .setExpiryPolicyFactory(
                CreatedExpiryPolicy.factoryOf(new Duration(TimeUnit.MILLISECONDS, 50)))
            .addCacheEntryListenerConfiguration(
                new MutableCacheEntryListenerConfiguration<>(() -> listener, null, true, false));
    manager.createCache("offers", configuration).put("today", "half price");
    return expired.await(1, TimeUnit.MINUTES);
  }

  private record Line(String article, BigDecimal price, LocalDate due) implements Serializable {}

  @SuppressWarnings("serial") // The lists and maps that it holds are serializable.
  private static final class Order implements Serializable {
    final List<Line> lines = new ArrayList<>();
    final Map<String, Date> milestones = new HashMap<>();
  }
}
