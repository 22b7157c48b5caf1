package io.cuckooclock.spring.boot;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** The provider's logger by Spring's route, which still works while the JVM shuts down. */
final class StarterLog {
  static final Log LOG = LogFactory.getLog("io.cuckooclock");

  private StarterLog() {}
}
