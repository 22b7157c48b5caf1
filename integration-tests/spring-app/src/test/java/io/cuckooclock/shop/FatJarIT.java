package io.cuckooclock.shop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Each test starts the packaged application once, and follows it to its shutdown. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "A process cannot be asked to end in order")
class FatJarIT {
  private static final long BUDGET_IN_FILE = 1 << 20;

  @Test
  void theProviderAloneReadsItsNestedFileAndGivesBothFrameworksOneBudget() throws Exception {
    try (RunningShop shop = new RunningShop("provider-only")) {
      tenCallsOnThreeKeysShowInTheActuator(shop);

      for (int id = 3; id < 4 * BUDGET_IN_FILE / Book.TEXT_LENGTH; id++) {
        shop.send("POST", "/books/" + id);
        shop.get("/books/" + id + "/summary");
      }
      long results = Long.parseLong(shop.get("/caches/summaries/bytes"));
      long rows = Long.parseLong(shop.get("/caches/books/bytes"));
      assertThat(results).isGreaterThan(Book.TEXT_LENGTH);
      assertThat(rows).isGreaterThan(Book.TEXT_LENGTH);
      assertThat(results + rows).isBetween(BUDGET_IN_FILE * 8 / 10, BUDGET_IN_FILE);

      assertThat(shop.get("/traces")).contains("CacheManager=jar.nested.", "thread ");
      assertThat(shop.shutDown()).isEqualTo("[]");
    }
  }

  @Test
  void theStarterPublishesEveryCacheWhateverItsNameAndWheneverItIsCreated() throws Exception {
    try (RunningShop shop = new RunningShop("starter")) {
      tenCallsOnThreeKeysShowInTheActuator(shop);
      shop.get("/books/0");

      assertThat(shop.metric("cache.puts", "name:shop:entities")).isEqualTo(1);
      assertThat(shop.metric("cache.gets", "cache:books", "result:hit")).isEqualTo(4);
      assertThat(shop.metric("cache.bytes", "cache:books")).isGreaterThan(3 * Book.TEXT_LENGTH);
      assertThat(shop.metric("cuckooclock.budget")).isEqualTo(64 << 20);

      assertThat(shop.get("/traces")).contains("MBean ", "thread ");
      assertThat(shop.shutDown()).isEqualTo("[]");
    }
  }

  private static void tenCallsOnThreeKeysShowInTheActuator(RunningShop shop) throws Exception {
    for (int call = 0; call < 10; call++) {
      if (call < 3) {
        shop.send("POST", "/books/" + call);
      }
      assertThat(shop.get("/books/" + call % 3 + "/summary")).contains("\"id\":" + call % 3);
    }

    assertThat(shop.metric("cache.gets", "cache:summaries", "result:hit")).isEqualTo(7);
    assertThat(shop.metric("cache.gets", "cache:summaries", "result:miss")).isEqualTo(3);
    assertThat(shop.metric("cache.puts", "cache:summaries")).isEqualTo(3);
  }
}
