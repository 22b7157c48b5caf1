package io.cuckooclock.moving;

import static io.cuckooclock.moving.Contexts.cache;
import static io.cuckooclock.moving.Contexts.manager;
import static io.cuckooclock.moving.Units.find;
import static io.cuckooclock.moving.Units.insert;
import static io.cuckooclock.moving.Units.named;
import static io.cuckooclock.moving.Units.newDatabase;
import static io.cuckooclock.moving.Units.query;
import static io.cuckooclock.moving.Units.rename;
import static io.cuckooclock.moving.Units.statementsOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.support.BeanDefinitionBuilder;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;

/** Which manager each persistence unit gets, and how several units share one. */
class PersistenceUnitsTest {
  private static final String URI = "hibernate.javax.cache.uri";

  @RegisterExtension final Logged logged = new Logged();

  private final ApplicationContextRunner contexts = Contexts.withStarter();

  @TempDir private Path directory;

  private ApplicationContextRunner twoUnits(
      DataSource first, DataSource second, Map<String, ?> settings) {
    return contexts
        .withBean(
            "a", LocalContainerEntityManagerFactoryBean.class, () -> Units.on(first, settings))
        .withBean(
            "b", LocalContainerEntityManagerFactoryBean.class, () -> Units.on(second, settings));
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text).toUri().toString();
  }

  @Test
  void unitsOnTwoDatabasesFindTheirOwnRowsAndOutliveEachOther() {
    twoUnits(newDatabase(), newDatabase(), Map.of())
        .withPropertyValues("cuckooclock.cache.accounts.max-entries=7")
        .run(
            context -> {
              SessionFactory a = named(context, "a");
              SessionFactory b = named(context, "b");
              insert(a, "Ada");
              insert(b, "Bob");

              for (int round = 0; round < 2; round++) {
                assertThat(List.of(find(a), find(b), query(a), query(b)))
                    .containsExactly("Ada", "Bob", "Ada", "Bob");
              }
              assertThat(statementsOf(b, Units::find) + statementsOf(b, Units::query)).isZero();
              assertThat(manager(context).getCacheNames())
                  .containsExactlyInAnyOrder(
                      Account.REGION,
                      "default-query-results-region",
                      "default-update-timestamps-region");
              assertThat(cache(context, Account.REGION).usage().maxEntries()).hasValue(7);

              Cache results = context.getBean(CacheManager.class).getCache("results");
              results.put(1, "kept");
              a.close();

              assertThat(results.get(1, String.class)).isEqualTo("kept");
              assertThat(cache(context, Account.REGION).usage().entries()).isOne();
              assertThat(statementsOf(b, Units::find)).isZero();
              rename(b, "Bea");
              assertThat(List.of(find(b), query(b))).containsOnly("Bea");
              assertThat(logged.warnings()).isEmpty();
            });
  }

  @Test
  void unitsOnOneDatabaseSeeEachOthersChanges() {
    DataSource database = newDatabase();
    twoUnits(database, database, Map.of())
        .run(
            context -> {
              SessionFactory a = named(context, "a");
              SessionFactory b = named(context, "b");
              insert(a, "first");
              assertThat(List.of(find(a), find(b), query(a), query(b))).containsOnly("first");

              rename(a, "second");
              assertThat(List.of(find(b), query(b), find(a))).containsOnly("second");
              rename(b, "third");
              assertThat(List.of(find(a), query(a), find(b))).containsOnly("third");
              a.inTransaction(
                  session ->
                      session
                          .createMutationQuery("update Account set owner = 'all'")
                          .executeUpdate());
              assertThat(List.of(find(b), query(b), find(a))).containsOnly("all");
              b.inTransaction(session -> session.remove(session.find(Account.class, 1L)));
              assertThat(a.<Account>fromTransaction(session -> session.find(Account.class, 1L)))
                  .isNull();
            });
  }

  @Test
  void unitsWithAFileOfTheirOwnShareItsManagerInTheSameWayAndAreWarned() throws IOException {
    twoUnits(newDatabase(), newDatabase(), Map.of(URI, file("own.properties", "")))
        .run(
            context -> {
              insert(named(context, "a"), "Ada");
              insert(named(context, "b"), "Bob");
              assertThat(find(named(context, "a"))).isEqualTo("Ada");
              named(context, "a").close();

              assertThat(find(named(context, "b"))).isEqualTo("Bob");
              assertThat(manager(context).getCacheNames()).isEmpty();
              assertThat(logged.warnings())
                  .isNotEmpty()
                  .allMatch(line -> line.startsWith(URI) && line.contains("cuckooclock.*"));
            });
  }

  @Test
  void aUnitTakesTheContextsManagerForTheContextsFileAndForProvidersThatAreGone()
      throws IOException {
    String file = file("both.properties", "cuckooclock.cache.accounts.max-entries = 7");
    Map<String, String> settings =
        Map.of(
            URI,
            Path.of(java.net.URI.create(file)).toFile().toURI().toString(),
            "hibernate.javax.cache.provider",
            "com.example.GoneProvider",
            "hibernate.cache.region.factory_class",
            "com.example.GoneRegionFactory");
    contexts
        .withPropertyValues("spring.cache.jcache.config=" + file)
        .withBean(
            LocalContainerEntityManagerFactoryBean.class, () -> Units.on(newDatabase(), settings))
        .run(
            context -> {
              assertThat(manager(context).getCacheNames()).contains(Account.REGION);
              assertThat(logged.warnings())
                  .hasSize(2)
                  .allMatch(line -> line.matches(".*Gone.*takes its place.*"));
            });
  }

  @Test
  void settingsInPersistenceXmlAreRespected() throws IOException {
    String xml =
        file(
            "persistence.xml",
            """
            <persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
              <persistence-unit name="shop">
                <class>io.cuckooclock.moving.Account</class>
                <exclude-unlisted-classes/>
                <properties>
                  <property name="hibernate.javax.cache.missing_cache_strategy" value="fail"/>
                </properties>
              </persistence-unit>
            </persistence>
            """);
    contexts
        .withBean(
            LocalContainerEntityManagerFactoryBean.class,
            () -> {
              var unit = Units.on(newDatabase(), Map.of());
              unit.setPersistenceXmlLocation(xml);
              unit.setPersistenceUnitName("shop");
              unit.setManagedTypes(null);
              return unit;
            })
        .run(
            context ->
                assertThat(context).getFailure().rootCause().hasMessageContaining("On-the-fly"));
  }

  @Test
  void aSessionFactoryBeanGetsTheContextsManager() {
    Class<?> type =
        Contexts.present(
            Stream.of(
                "org.springframework.orm.hibernate5.LocalSessionFactoryBean",
                "org.springframework.orm.jpa.hibernate.LocalSessionFactoryBean"))[0];
    var sessions =
        BeanDefinitionBuilder.rootBeanDefinition(type)
            .addPropertyValue("dataSource", newDatabase())
            .addPropertyValue("annotatedClasses", Account.class)
            .addPropertyValue("hibernateProperties", Units.DEFAULTS)
            .getBeanDefinition();
    contexts
        .withInitializer(
            context -> ((GenericApplicationContext) context).registerBeanDefinition("a", sessions))
        .run(
            context -> {
              insert(context.getBean("a", SessionFactory.class), "Ada");

              assertThat(manager(context).getCache(Account.REGION)).hasSize(1);
            });
  }
}
