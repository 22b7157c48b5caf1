package io.cuckooclock.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import io.cuckooclock.CuckooClockConfiguration;
import io.cuckooclock.Usage;
import jakarta.persistence.EntityManager;
import javax.cache.CacheManager;
import org.hibernate.Hibernate;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Import;
import org.springframework.transaction.annotation.Transactional;

/** The starter in a JPA test slice, where each test runs in one open session. */
@Import(Catalog.class)
@Transactional
abstract class JpaSliceCases {
  @Autowired private Catalog catalog;
  @Autowired private EntityManager entities;
  @Autowired private CacheManager manager;

  static void customize(CacheManager manager) {
    manager.createCache("customized", new CuckooClockConfiguration<>());
  }

  private Usage usage(String cache) {
    return manager.getCache(cache).unwrap(CuckooClockCache.class).usage();
  }

  @Test
  void hibernateAndTheCustomizersGetTheContextsManager() {
    assertThat(manager.getCacheNames()).contains("books", "customized");
    assertThat(usage("books").budget()).hasValue(64 << 20);
    assertThat(usage("shop:entities").maxEntries()).hasValue(1000);
  }

  @Test
  void cachingAnEntityLeavesItsLazyPartsAlone() {
    Book first = new Book(1, "first", null);
    Book second = new Book(2, "second", first);
    second.getReviews().add("good");
    entities.persist(first);
    entities.persist(second);
    entities.flush();
    entities.clear();

    Book loaded = catalog.book(2);
    Book cached = catalog.book(2);

    assertThat(cached).isNotSameAs(loaded).extracting(Book::getText).isEqualTo("second");
    for (Book book : new Book[] {loaded, cached}) {
      assertThat(Hibernate.isInitialized(book.getPrequel())).isFalse();
      assertThat(Hibernate.isInitialized(book.getReviews())).isFalse();
    }
    assertThat(loaded.getPrequel().getText()).isEqualTo("first");
    assertThat(loaded.getReviews()).containsExactly("good");
  }

  @Test
  void anOpenSessionIsNotWeighed() {
    catalog.add(3);
    entities.persist(new Book(4, "sequel", entities.getReference(Book.class, 3L)));
    entities.flush();
    entities.clear();
    for (long id = 10; id < 20; id++) {
      catalog.add(id);
    }
    manager.getCache("customized").put("warm", "up");
    long before = usage("customized").bytes();
    manager.getCache("customized").put("entity", entities.find(Book.class, 4L));

    assertThat(usage("customized").bytes() - before).isBetween(100L, 5000L);
  }
}
