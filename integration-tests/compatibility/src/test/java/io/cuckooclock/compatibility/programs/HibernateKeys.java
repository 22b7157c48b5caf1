package io.cuckooclock.compatibility.programs;

import static org.hibernate.cache.internal.DefaultCacheKeysFactory.staticCreateEntityKey;
import static org.hibernate.cache.internal.DefaultCacheKeysFactory.staticCreateNaturalIdKey;

import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.DayOfWeek;
import org.hibernate.annotations.NaturalId;
import org.hibernate.cfg.Configuration;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.persister.entity.EntityPersister;

/** The keys that Hibernate itself makes for its regions. */
final class HibernateKeys {
  private static final SessionFactoryImplementor FACTORY =
      new Configuration()
          .addAnnotatedClass(Book.class)
          .addAnnotatedClass(Shift.class)
          .setProperty("hibernate.connection.url", "jdbc:h2:mem:keys")
          .buildSessionFactory()
          .unwrap(SessionFactoryImplementor.class);

  private HibernateKeys() {}

  @Entity(name = "Book")
  static class Book {
    @Id long id;
    @NaturalId String isbn;
  }

  @Embeddable
  record ShiftId(long desk, DayOfWeek weekday) {}

  @Entity(name = "Shift")
  static class Shift {
    @EmbeddedId ShiftId id;
    @NaturalId String clerk;
    @NaturalId DayOfWeek rest;
  }

  static Object ofId(long id, String tenant) {
    return staticCreateEntityKey(id, persister(Book.class), FACTORY, tenant);
  }

  static Object ofCompositeId(int number) {
    var id = new ShiftId(7, DayOfWeek.of(number));
    return staticCreateEntityKey(id, persister(Shift.class), FACTORY, null);
  }

  static Object ofNaturalId(int number) {
    return natural(Book.class, "isbn" + number);
  }

  static Object ofCompoundNaturalId(int number) {
    return natural(Shift.class, new Object[] {"Ann", DayOfWeek.of(number)});
  }

  private static Object natural(Class<?> entity, Object values) {
    try (SessionImplementor session = FACTORY.openSession()) {
      return staticCreateNaturalIdKey(values, persister(entity), session);
    }
  }

  private static EntityPersister persister(Class<?> entity) {
    return FACTORY.getMappingMetamodel().getEntityDescriptor(entity);
  }
}
