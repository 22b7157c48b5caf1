package io.cuckooclock.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.hibernate.model.Country;
import io.cuckooclock.hibernate.model.Member;
import java.net.URL;
import java.net.URLClassLoader;
import javax.cache.Cache;
import org.hibernate.bytecode.enhance.spi.LazyPropertyInitializer;
import org.hibernate.cache.spi.access.AccessType;
import org.hibernate.property.access.internal.PropertyAccessStrategyBackRefImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Hibernate's regions store by value, and yet some objects must come back as themselves. */
class IdentityTest {
  @ParameterizedTest
  @EnumSource(names = {"READ_ONLY", "READ_WRITE"})
  void twoSessionsShareAReferenceEntryThatIsNotSerializable(AccessType strategy) {
    Setup setup =
        Setup.of(Country.class).strategy(strategy).hibernate("cache.use_reference_entries", true);
    try (var app = setup.start()) {
      app.execute("insert into Country (code, name) values ('CH', 'Switzerland')");

      Country first = app.find(Country.class, "CH");

      assertThat(app.find(Country.class, "CH")).isNotNull().isSameAs(first);
      assertThat(app.usage(Country.class.getName()).bytes())
          .as("the entry's persister is not charged")
          .isLessThan(32 * Application.KB);
    }
  }

  @Test
  void sentinelsKeepTheirIdentity() {
    assertComesBackAsItself(LazyPropertyInitializer.UNFETCHED_PROPERTY);
    assertComesBackAsItself(PropertyAccessStrategyBackRefImpl.UNKNOWN);
  }

  @Test
  void anEnumThatTwoClassLoadersDefineKeepsItsOwn() throws Exception {
    URL classes = Member.class.getProtectionDomain().getCodeSource().getLocation();
    try (var other = new URLClassLoader(new URL[] {classes}, null)) {
      Object constant = other.loadClass(Member.Tier.class.getName()).getEnumConstants()[0];
      assertThat(constant).isNotInstanceOf(Member.Tier.class);

      assertComesBackAsItself(constant);
    }
  }

  private static void assertComesBackAsItself(Object attribute) {
    try (var app = Setup.of(Country.class).start()) {
      Cache<Object, Object> region = app.region(Country.class.getName());
      Object[] state = {attribute};

      region.put("key", state);

      var copy = (Object[]) region.get("key");
      assertThat(copy).isNotSameAs(state);
      assertThat(copy[0] == attribute).as("the very same object").isTrue();
    }
  }
}
