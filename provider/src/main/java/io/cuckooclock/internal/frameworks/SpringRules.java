package io.cuckooclock.internal.frameworks;

import static io.cuckooclock.internal.objects.Treatment.REBUILT;
import static io.cuckooclock.internal.objects.Treatment.SHARED;

import io.cuckooclock.internal.objects.Treatment;
import java.util.Map;

/** The names in Spring, and in the libraries that its applications use, that matter to a cache. */
final class SpringRules {
  static final Map<String, Treatment> TREATMENTS =
      Map.of(
          // Its readObject only restores the hash, and its arguments need not be serializable.
          "org.springframework.cache.interceptor.SimpleKey", REBUILT,
          // Each of these leads to the whole application.
          "org.springframework.beans.factory.BeanFactory", SHARED,
          "jakarta.persistence.EntityManager", SHARED,
          "jakarta.persistence.EntityManagerFactory", SHARED,
          "org.slf4j.Logger", SHARED,
          "org.apache.commons.logging.Log", SHARED,
          "org.apache.logging.log4j.Logger", SHARED);

  private SpringRules() {}
}
