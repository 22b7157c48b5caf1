package io.cuckooclock.ehcache.application;

import io.cuckooclock.support.ChildJvm;
import jakarta.persistence.EntityManagerFactory;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.CacheManager;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.stereotype.Service;

/** A Boot application with cached methods and the {@link Library}. It knows no provider. */
@SpringBootApplication
@EnableCaching
public class Shop {
  /** It works only by reference. */
  @Service
  static class Visits {
    @Cacheable("counters")
    public AtomicInteger of(String page) {
      return new AtomicInteger();
    }
  }

  public static void main(String[] arguments) throws Exception {
    try (var context = SpringApplication.run(Shop.class)) {
      Library library = new Library(context.getBean(EntityManagerFactory.class));
      CacheManager manager = context.getBean(CacheManager.class);
      ChildJvm.serve(
          question ->
              switch (question) {
                case "visit" -> context.getBean(Visits.class).of("home").incrementAndGet();
                case "Spring sees the rows" -> manager.getCache("books").iterator().hasNext();
                default -> library.answer(question);
              });
    }
  }
}
