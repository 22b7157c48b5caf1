package io.cuckooclock.moving;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

/** Persistence units that map {@link Account}, and transactions on its row 1. */
final class Units {
  static final Map<String, String> DEFAULTS =
      Map.of(
          "hibernate.hbm2ddl.auto", "update",
          "hibernate.generate_statistics", "true",
          "hibernate.session.events.log", "false",
          "hibernate.cache.use_query_cache", "true");

  private Units() {}

  static DataSource newDatabase() {
    return new DriverManagerDataSource("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
  }

  static LocalContainerEntityManagerFactoryBean on(DataSource database, Map<String, ?> settings) {
    var unit = new LocalContainerEntityManagerFactoryBean();
    unit.setDataSource(database);
    unit.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
    unit.setManagedTypes(PersistenceManagedTypes.of(Account.class.getName()));
    Map<String, Object> all = new HashMap<>(DEFAULTS);
    all.putAll(settings);
    unit.setJpaPropertyMap(all);
    return unit;
  }

  static SessionFactory named(ApplicationContext context, String name) {
    return context.getBean(name, EntityManagerFactory.class).unwrap(SessionFactory.class);
  }

  static void insert(SessionFactory unit, String owner) {
    var account = new Account();
    account.owner = owner;
    unit.inTransaction(session -> session.persist(account));
  }

  static void rename(SessionFactory unit, String owner) {
    unit.inTransaction(session -> session.find(Account.class, 1L).owner = owner);
  }

  static String find(SessionFactory unit) {
    return read(unit, session -> session.find(Account.class, 1L).owner);
  }

  static String query(SessionFactory unit) {
    return read(
        unit,
        session ->
            session
                .createQuery("select owner from Account", String.class)
                .setHint("org.hibernate.cacheable", true)
                .getSingleResult());
  }

  static long statementsOf(SessionFactory unit, Function<SessionFactory, String> read) {
    long before = unit.getStatistics().getPrepareStatementCount();
    var unused = read.apply(unit);
    return unit.getStatistics().getPrepareStatementCount() - before;
  }

  @SuppressWarnings("UnnecessaryMethodReference") // Hibernate 6 takes only a function of Session.
  private static String read(SessionFactory unit, Function<EntityManager, String> work) {
    return unit.fromTransaction(work::apply);
  }
}
