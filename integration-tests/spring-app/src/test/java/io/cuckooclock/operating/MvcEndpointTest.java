package io.cuckooclock.operating;

import static io.cuckooclock.support.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.EntityManagerFactory;
import java.util.stream.Stream;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;

/** On Tomcat, with Hibernate's regions. */
class MvcEndpointTest extends EndpointCases {
  private static final String ARTICLES = Article.class.getName();

  @Override
  Served start(String... arguments) {
    Stream<String> queryCache =
        Stream.of("--spring.jpa.properties.hibernate.cache.use_query_cache=true");
    return new Served(
        WebApplicationType.SERVLET,
        Stream.concat(Stream.of(arguments), queryCache).toArray(String[]::new));
  }

  @Test
  void bothEndpointsListHibernatesRegionsAndEvictItsRows() {
    var sessions = served.context.getBean(EntityManagerFactory.class).unwrap(SessionFactory.class);
    sessions.inTransaction(session -> session.persist(new Article()));
    String[] regions = {
      ARTICLES, "default-query-results-region", "default-update-timestamps-region"
    };

    assertThat(served.get("/cuckooclock", "caches")).containsKeys(regions);
    assertThat(listedByBoot()).containsKeys(regions);
    for (String path : new String[] {"/cuckooclock/" + ARTICLES + "?key=0", "/caches"}) {
      eventually(
          () -> {
            sessions.inTransaction(session -> session.find(Article.class, 0L));
            assertThat(sessions.getCache().containsEntity(Article.class, 0L)).isTrue();
          });
      served.send("DELETE", path);
      assertThat(sessions.getCache().containsEntity(Article.class, 0L)).isFalse();
    }
  }

  @Test
  void aSingleNodeIsHealthy() {
    assertThat(served.get("/health", "components", "cuckooclock")).containsEntry("status", "UP");
    assertThat(served.get("/health", "components", "cuckooclock", "details"))
        .containsEntry("invalidationState", "OFF");
  }

  @Test
  void theEndpointIsHiddenUnlessExposed() {
    try (var hidden = new Served(WebApplicationType.SERVLET, Served.WITHOUT_A_DATABASE)) {
      assertThat(hidden.send("GET", "/health").statusCode()).isEqualTo(200);
      assertThat(hidden.send("GET", "").body()).doesNotContain("cuckooclock");
      assertThat(hidden.send("GET", "/cuckooclock").statusCode()).isEqualTo(404);
      assertThat(hidden.send("GET", "/cuckooclock", BROWSER, "").statusCode()).isEqualTo(404);
      assertThat(hidden.send("POST", "/cuckooclock", "*/*", "{\"budget\": \"1MB\"}").statusCode())
          .isEqualTo(404);
    }
  }
}
