package io.cuckooclock.guarantees;

import static io.cuckooclock.guarantees.Threads.race;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Any name works in JMX, and the beans come and go with their cache. */
class ManagementTest extends Fixture {
  private final String ownBeans = "*:CacheManager=" + manager.getURI() + ",*";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "app:user:tokens", "a#b", "p.C.m(int,long)", "*", "what?", "\"quoted\"", "half\"",
        "a=b,type=Other", "two\nlines", "back\\slash", " ", "", "%s {0}", "книги"
      })
  void anyCacheNameWorksWithAllItsBeans(String name) throws Exception {
    Cache<String, String> cache =
        manager.createCache(name, this.<String, String>configuration().setManagementEnabled(true));
    cache.put("key", "value");

    assertThat(mbeans(ownBeans))
        .extracting(bean -> bean.getDomain() + ":" + bean.getKeyProperty("type"))
        .containsExactlyInAnyOrder(
            "javax.cache:CacheStatistics",
            "javax.cache:CacheConfiguration",
            "io.cuckooclock:Usage");
    assertThat(mbeans(ownBeans))
        .extracting(bean -> bean.getKeyProperty("Cache"))
        .containsOnly(name.replaceAll("[:=,\n*?\"]", "."));
    assertThat(putsOfEachStatisticsBean()).containsExactly(1L);
    cache.close();
    assertThat(mbeans(ownBeans)).isEmpty();
  }

  @Test
  void namesThatJmxWouldConfuseGetBeansOfTheirOwn() throws Exception {
    Cache<Integer, String> colon = manager.createCache("a:b", configuration());
    Cache<Integer, String> comma = manager.createCache("a,b", configuration());
    colon.put(1, "value");
    range(0, 2).forEach(key -> comma.put(key, "value"));

    assertThat(putsOfEachStatisticsBean()).containsExactlyInAnyOrder(1L, 2L);
    colon.close();
    assertThat(putsOfEachStatisticsBean()).containsExactly(2L);
  }

  @Test
  void aUriWithColonsGetsTheStandardNames() {
    try (CacheManager other =
        manager.getCachingProvider().getCacheManager(URI.create("urn:shop:a=1,b"), null)) {
      other.createCache("books", configuration().setManagementEnabled(true));

      assertThat(mbeans("javax.cache:CacheManager=urn.shop.a.1.b,Cache=books,*"))
          .extracting(bean -> bean.getKeyProperty("type"))
          .containsExactlyInAnyOrder("CacheStatistics", "CacheConfiguration");
    }
  }

  @Test
  void switchingBeansWhileTheCacheClosesLeavesNone() {
    for (int round = 0; round < 30; round++) {
      Cache<String, String> cache = manager.createCache("books", configuration());
      race(
          3,
          thread -> {
            for (int i = 0; i < 10; i++) {
              switch (thread) {
                case 0 -> manager.enableStatistics("books", i % 2 == 1);
                case 1 -> manager.enableManagement("books", i % 2 == 1);
                default -> cache.close();
              }
            }
          });
      assertThat(mbeans(ownBeans)).isEmpty();
    }
  }

  private List<Object> putsOfEachStatisticsBean() throws Exception {
    List<Object> puts = new ArrayList<>();
    for (ObjectName bean : mbeans(ownBeans + ",type=CacheStatistics")) {
      puts.add(ManagementFactory.getPlatformMBeanServer().getAttribute(bean, "CachePuts"));
    }
    return puts;
  }
}
