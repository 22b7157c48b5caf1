package io.cuckooclock.support;

import jakarta.transaction.Synchronization;

/** Hibernate runs the action after the database has committed, and before it updates its cache. */
public record AfterCommit(Runnable action) implements Synchronization {
  @Override
  public void beforeCompletion() {}

  @Override
  public void afterCompletion(int status) {
    action.run();
  }
}
