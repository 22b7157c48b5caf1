package io.cuckooclock.internal.expiry;

final class TestTimer implements Timer {
  long deadline;
  private Timer previous;
  private Timer next;

  TestTimer(long deadline) {
    this.deadline = deadline;
  }

  boolean isUnlinked() {
    return previous == null && next == null;
  }

  @Override
  public long deadline() {
    return deadline;
  }

  @Override
  public Timer previousTimer() {
    return previous;
  }

  @Override
  public void setPreviousTimer(Timer timer) {
    previous = timer;
  }

  @Override
  public Timer nextTimer() {
    return next;
  }

  @Override
  public void setNextTimer(Timer timer) {
    next = timer;
  }

  @Override
  public String toString() {
    return "timer at " + deadline;
  }
}
