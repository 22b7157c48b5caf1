package io.cuckooclock.cluster;

import io.cuckooclock.support.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Starts servers and nodes for a test, ends them after it, and collects what is logged. */
@ExtendWith(NeedsServer.class)
abstract class ServerTest {
  /** For tests that expect no resynchronization, however slow the machine is. */
  static final String PATIENT = "invalidation.max-staleness=60s";

  private static final Logger ROOT = Logger.getLogger("");

  @TempDir Path directory;
  final List<String> log = new CopyOnWriteArrayList<>();

  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  @BeforeEach
  void collectLog() {
    Handler collector =
        new Handler() {
          @Override
          public void publish(LogRecord record) {
            log.add(new SimpleFormatter().format(record));
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        };
    for (Handler console : ROOT.getHandlers()) {
      console.setLevel(Level.SEVERE);
    }
    ROOT.addHandler(collector);
    started.push(() -> ROOT.removeHandler(collector));
  }

  @AfterEach
  void endAll() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }

  <T extends AutoCloseable> T own(T resource) {
    started.push(resource);
    return resource;
  }

  Server server(String... configuration) throws IOException {
    return own(Server.start(directory, configuration));
  }

  Node node(String uri, String... settings) {
    return own(new Node(uri, settings));
  }
}
