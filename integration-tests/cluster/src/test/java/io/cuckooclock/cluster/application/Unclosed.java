package io.cuckooclock.cluster.application;

import io.cuckooclock.support.ChildJvm;
import java.util.concurrent.CountDownLatch;
import javax.cache.Cache;
import javax.cache.Caching;

/** Removes the keys that it is asked, the last in a shutdown hook, and never closes its manager. */
public final class Unclosed {
  private Unclosed() {}

  public static void main(String[] args) throws Exception {
    Cache<String, String> prices =
        Caching.getCachingProvider().getCacheManager().getCache("prices");
    var ending = new CountDownLatch(1);
    var lastAsked = new CountDownLatch(1);
    Runnable hook =
        () -> {
          ending.countDown();
          try {
            lastAsked.await();
          } catch (InterruptedException e) {
            throw new IllegalStateException(e);
          }
          prices.remove("last");
        };
    Runtime.getRuntime().addShutdownHook(new Thread(hook));
    ChildJvm.serve(
        question -> {
          switch (question) {
            case "await the end" -> ending.await();
            case "last" -> lastAsked.countDown();
            default -> prices.remove(question);
          }
          return "done";
        });
  }
}
