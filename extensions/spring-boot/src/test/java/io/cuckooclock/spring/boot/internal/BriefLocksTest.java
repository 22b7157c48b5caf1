package io.cuckooclock.spring.boot.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;

class BriefLocksTest {
  /** BlockHound ignores a name that it does not find. */
  @Test
  void everyMethodExists() throws ClassNotFoundException {
    for (String method : BriefLocks.METHODS) {
      String[] parts = method.split("#", 2);
      assertThat(Class.forName("io.cuckooclock.internal." + parts[0]).getDeclaredMethods())
          .extracting(Method::getName)
          .contains(parts[1]);
    }
  }
}
