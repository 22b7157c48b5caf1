package io.cuckooclock.internal.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Collects what the provider warns of, and keeps it off the console. */
final class Warnings implements AutoCloseable {
  final List<String> lines = new ArrayList<>();

  private final Logger log = Logger.getLogger("io.cuckooclock");

  Warnings() {
    log.setFilter(
        record -> {
          if (record.getLevel().equals(Level.WARNING)) {
            lines.add(record.getMessage());
          }
          return false;
        });
  }

  @Override
  public void close() {
    log.setFilter(null);
  }
}
