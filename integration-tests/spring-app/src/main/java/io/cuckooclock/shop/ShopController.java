package io.cuckooclock.shop;

import io.cuckooclock.CuckooClockCache;
import java.util.List;
import javax.cache.CacheManager;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The shop, and a view of its caches that needs no extension. */
@RestController
class ShopController {
  private final Catalog catalog;
  private final CacheManager caches;

  ShopController(Catalog catalog, CacheManager caches) {
    this.catalog = catalog;
    this.caches = caches;
  }

  @PostMapping("/books/{id}")
  void add(@PathVariable long id) {
    catalog.add(id);
  }

  @GetMapping("/books/{id}")
  int length(@PathVariable long id) {
    return catalog.book(id).getText().length();
  }

  @GetMapping("/books/{id}/summary")
  Catalog.Summary summary(@PathVariable long id) {
    return catalog.summary(id);
  }

  @GetMapping("/caches/{name}/bytes")
  long bytes(@PathVariable String name) {
    return caches.getCache(name).unwrap(CuckooClockCache.class).usage().bytes();
  }

  @GetMapping("/traces")
  List<String> traces() {
    return Traces.now();
  }
}
