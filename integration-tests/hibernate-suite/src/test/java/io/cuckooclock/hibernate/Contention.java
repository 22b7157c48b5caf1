package io.cuckooclock.hibernate;

import static io.cuckooclock.hibernate.Application.KB;

import io.cuckooclock.hibernate.model.Filler;
import io.cuckooclock.hibernate.model.Note;
import io.cuckooclock.hibernate.model.PausingConverter;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Threads that update, delete, load and query a few rows, which together outgrow a 1 MB budget.
 *
 * <p>The rows live in slots, and a delete moves its slot on to a higher id. Each slot has one
 * writer, which publishes the slot's state once its commit has returned. A read is stale if it
 * gives a state from before the one that was published when it began.
 */
final class Contention {
  private static final int WORKERS = 4;
  private static final int SLOW_READERS = 4;
  private static final int SLOTS = 16;
  private static final int STEPS_PER_WORKER = 750;
  private static final int COMMITS_PER_PAUSE = 20;
  private static final int FILLERS = 24;
  private static final int ROW_BYTES = 80 * KB;

  private record State(long id, int revision) {
    int slot() {
      return (int) ((id - 1) % SLOTS);
    }

    boolean isBefore(State other) {
      return id < other.id || (id == other.id && revision < other.revision);
    }
  }

  private final Application app;
  private final AtomicReferenceArray<State> published = new AtomicReferenceArray<>(SLOTS);
  private final Queue<String> staleReads = new ConcurrentLinkedQueue<>();
  private final AtomicInteger working = new AtomicInteger(WORKERS);

  /** Its phase counts commits, and it ends with the last worker. */
  private final Phaser commits = new Phaser(1);

  private Contention(Application app) {
    this.app = app;
    app.fill(Note.class, SLOTS, ROW_BYTES);
    app.fill(Filler.class, FILLERS, ROW_BYTES);
    for (int slot = 0; slot < SLOTS; slot++) {
      published.set(slot, new State(slot + 1, 0));
    }
  }

  /** Returns a description of each stale read. */
  static List<String> run(Application app, long seed)
      throws InterruptedException, ExecutionException {
    var contention = new Contention(app);
    var seeds = new SplittableRandom(seed);
    var threads = new ArrayList<Callable<Object>>();
    for (int i = 0; i < WORKERS; i++) {
      int worker = i;
      SplittableRandom random = seeds.split();
      threads.add(Executors.callable(() -> contention.work(worker, random)));
    }
    for (int i = 0; i < SLOW_READERS; i++) {
      SplittableRandom random = seeds.split();
      threads.add(Executors.callable(() -> contention.readSlowly(random)));
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads.size());
    try {
      for (Future<Object> thread : pool.invokeAll(threads)) {
        thread.get();
      }
    } finally {
      pool.shutdownNow();
    }
    return List.copyOf(contention.staleReads);
  }

  private void work(int worker, SplittableRandom random) {
    try {
      for (int step = 0; step < STEPS_PER_WORKER; step++) {
        int ownSlot = worker + WORKERS * random.nextInt(SLOTS / WORKERS);
        int anySlot = random.nextInt(SLOTS);
        switch (random.nextInt(10)) {
          case 0 -> update(ownSlot);
          case 1 -> deleteAndReplace(ownSlot);
          case 2, 3, 4 -> load(anySlot);
          case 5 -> queryEntity(anySlot);
          case 6, 7 -> queryAllRevisions();
          default -> app.find(Filler.class, 1 + random.nextLong(FILLERS));
        }
      }
    } finally {
      if (working.decrementAndGet() == 0) {
        commits.forceTermination();
      }
    }
  }

  private void readSlowly(SplittableRandom random) {
    while (!commits.isTerminated()) {
      int slot = random.nextInt(SLOTS);
      long id = published.get(slot).id();
      PausingConverter.pauseDuring(() -> app.find(Note.class, id), () -> await(COMMITS_PER_PAUSE));
      check("load", committed -> states(Stream.ofNullable(app.find(Note.class, id))));
      await(1);
    }
  }

  private void await(int moreCommits) {
    int phase = commits.getPhase();
    long target = (long) phase + moreCommits;
    while (phase >= 0 && phase < target) {
      phase = commits.awaitAdvance(phase);
    }
  }

  /** Sets the revision outright, so that a stale load cannot make a writer fail. */
  private void update(int slot) {
    State old = published.get(slot);
    var next = new State(old.id(), old.revision() + 1);
    app.change(Note.class, old.id(), note -> note.revision = next.revision());
    publish(next);
  }

  private void deleteAndReplace(int slot) {
    long id = published.get(slot).id();
    var replacement = new Note();
    replacement.id = id + SLOTS;
    replacement.resize(ROW_BYTES);
    app.write(
        session -> {
          session.remove(session.find(Note.class, id));
          session.persist(replacement);
        });
    publish(new State(replacement.id, 0));
  }

  private synchronized void publish(State state) {
    published.set(state.slot(), state);
    commits.arrive();
  }

  /** Loads the slot's row, and the deleted one before it. */
  private void load(int slot) {
    check(
        "load",
        committed -> {
          long id = committed.get(slot).id();
          return states(
              Stream.of(id, id - SLOTS)
                  .flatMap(each -> Stream.ofNullable(app.find(Note.class, each))));
        });
  }

  private void queryEntity(int slot) {
    check(
        "entity query",
        committed ->
            states(
                app
                    .query("from Note where id = ?1", Note.class, committed.get(slot).id())
                    .stream()));
  }

  private void queryAllRevisions() {
    check(
        "scalar query",
        committed ->
            app.query("select id, revision from Note", Object[].class).stream()
                .map(row -> new State((Long) row[0], (Integer) row[1]))
                .toList());
  }

  private void check(String kind, Function<List<State>, List<State>> read) {
    List<State> committed = IntStream.range(0, SLOTS).mapToObj(published::get).toList();
    for (State seen : read.apply(committed)) {
      State floor = committed.get(seen.slot());
      if (seen.isBefore(floor)) {
        staleReads.add("%s gave %s after the commit of %s".formatted(kind, seen, floor));
      }
    }
  }

  private static List<State> states(Stream<Note> notes) {
    return notes.map(note -> new State(note.id, note.revision)).toList();
  }
}
