package io.cuckooclock.internal.manager;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.settings.ManagerSettings;
import java.net.URI;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class UnusedSettingsTest {
  @Test
  void aSettingWhoseCacheHasNotAppearedIsReportedOnceBeforeTheClose() throws InterruptedException {
    var properties = new Properties();
    properties.setProperty("cuckooclock.cache.authors.max-entries", "1");
    properties.setProperty("cuckooclock.cache.bookz.max-entries", "1");
    var settings =
        ManagerSettings.load(URI.create("test:unused"), getClass().getClassLoader(), properties);
    var reaper = new Reaper(new DaemonFactory("reaper"));
    var unused = new UnusedSettings(settings.trackUse(), reaper);
    BlockingQueue<String> warnings = new LinkedBlockingQueue<>();
    Logger logger = Logger.getLogger("io.cuckooclock");
    logger.setFilter(
        line -> !(line.getMessage().contains("never used") && warnings.add(line.getMessage())));
    try {
      unused.opened("authors");
      unused.opened("books");
      unused.warnAfter(Duration.ZERO);

      assertThat(warnings.poll(1, TimeUnit.MINUTES)).contains("\"bookz\"", "nearest is \"books\"");
      unused.warn();
      assertThat(warnings).isEmpty();
    } finally {
      logger.setFilter(null);
      reaper.release();
    }
  }
}
