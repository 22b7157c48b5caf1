package io.cuckooclock.moving;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** What the starter and the provider log during one test. */
final class Logged implements BeforeEachCallback, AfterEachCallback {
  private final Logger logger = (Logger) LoggerFactory.getLogger("io.cuckooclock");
  private final ListAppender<ILoggingEvent> events = new ListAppender<>();

  @Override
  public void beforeEach(ExtensionContext test) {
    if (!SLF4JBridgeHandler.isInstalled()) {
      SLF4JBridgeHandler.install();
    }
    events.start();
    logger.addAppender(events);
    logger.setLevel(Level.INFO);
  }

  @Override
  public void afterEach(ExtensionContext test) {
    logger.detachAppender(events);
    logger.setLevel(null);
  }

  List<String> warnings() {
    return at(Level.WARN);
  }

  List<String> notes() {
    return at(Level.INFO);
  }

  private List<String> at(Level level) {
    return events.list.stream()
        .filter(event -> event.getLevel().equals(level))
        .map(ILoggingEvent::getFormattedMessage)
        .toList();
  }
}
