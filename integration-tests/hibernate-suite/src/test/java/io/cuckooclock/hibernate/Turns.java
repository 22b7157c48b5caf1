package io.cuckooclock.hibernate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/**
 * Runs threads one at a time, in an order that a seed decides. A thread that reaches a {@link
 * #pause} mostly goes on, but may stand still while the others take many turns. So a race that
 * needs a stall at one exact place turns up within a few runs, however idle the machine is.
 */
final class Turns {
  private static final int LONGEST_STALL = 40;

  private final Random random;
  private final List<Actor> actors = new ArrayList<>();
  private final Semaphore turnOver = new Semaphore(0);
  private Actor current;
  private long turn;

  private static final class Actor {
    final Semaphore go = new Semaphore(0);
    final CompletableFuture<Void> end = new CompletableFuture<>();
    long dueAt;
  }

  Turns(Random random) {
    this.random = random;
  }

  void add(Runnable work) {
    var actor = new Actor();
    actor.dueAt = random.nextInt(LONGEST_STALL);
    actors.add(actor);
    Runnable life =
        () -> {
          actor.go.acquireUninterruptibly();
          try {
            work.run();
            actor.end.complete(null);
          } catch (Throwable e) {
            actor.end.completeExceptionally(e);
          }
          turnOver.release();
        };
    var thread = new Thread(life);
    thread.setDaemon(true);
    thread.start();
  }

  /** Stalls the calling actor, one time in so many. It must hold no lock that another needs. */
  void pause(int oneIn) {
    if (random.nextInt(oneIn) == 0) {
      yieldFor(random.nextInt(LONGEST_STALL));
    }
  }

  /** Lets the other actors have about this many turns. */
  void yieldFor(int turns) {
    Actor actor = current;
    actor.dueAt = turn + turns;
    turnOver.release();
    actor.go.acquireUninterruptibly();
  }

  /** Runs all actors to their end, and throws what one of them throws. */
  void run(Runnable betweenTurns) {
    while (!actors.isEmpty()) {
      current = actors.stream().min(Comparator.comparingLong(actor -> actor.dueAt)).orElseThrow();
      turn = Math.max(turn + 1, current.dueAt);
      current.go.release();
      turnOver.acquireUninterruptibly();
      if (current.end.isDone()) {
        current.end.join();
        actors.remove(current);
      }
      betweenTurns.run();
    }
  }
}
