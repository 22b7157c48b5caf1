package io.cuckooclock.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.hibernate.model.PausingConverter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** A reader that has its rows from the database, and is overtaken before it caches them. */
final class SlowReader {
  private SlowReader() {}

  /** Runs the read, and in the middle of it the other work to its end, on another thread. */
  static void overtake(Runnable read, Runnable meanwhile) {
    var overtaken = new AtomicBoolean();
    PausingConverter.pauseDuring(
        read,
        () -> {
          CompletableFuture.runAsync(meanwhile).join();
          overtaken.set(true);
        });
    assertThat(overtaken).as("the reader paused").isTrue();
  }
}
