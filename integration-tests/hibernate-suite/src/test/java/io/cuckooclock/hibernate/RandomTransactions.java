package io.cuckooclock.hibernate;

import static io.cuckooclock.hibernate.Application.KB;
import static io.cuckooclock.hibernate.Reading.LINKED_NOTES;
import static io.cuckooclock.hibernate.Reading.SLOTS;

import io.cuckooclock.hibernate.model.Binder;
import io.cuckooclock.hibernate.model.Filler;
import io.cuckooclock.hibernate.model.Folder;
import io.cuckooclock.hibernate.model.Holder;
import io.cuckooclock.hibernate.model.Note;
import jakarta.transaction.Synchronization;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.hibernate.CacheMode;
import org.hibernate.Session;
import org.hibernate.SessionEventListener;

/**
 * Rounds of concurrent transactions on random nodes, which stall at random between Hibernate's
 * steps while entries are evicted and expire. After each round, when the writers have stopped and
 * their messages have arrived, every {@link Reading} on every node must equal the database.
 *
 * <p>Rounds are short, because the next change of a stale entry would hide it. Writers take their
 * rows from the database and never wait for each other's, so any exception is a failure.
 */
final class RandomTransactions {
  private static final int ROUNDS = 6;
  private static final int WRITERS = 4;
  private static final int READERS = 3;
  private static final int NOTES = 60;
  private static final int FILLERS = 40;
  private static final String NOTE_ROWS = "notes";

  private final Nodes nodes;
  private final Random random;
  private final Set<String> lockedRows = new HashSet<>();
  private Turns turns;
  private Class<? extends Holder> type;

  /** Which collection this round's writers change. */
  private boolean onNotes;

  private int writing;
  private int labels;

  private RandomTransactions(Nodes nodes, long seed) {
    this.nodes = nodes;
    // Consecutive seeds would otherwise begin alike.
    this.random = new Random(new Random(seed).nextLong());
  }

  static Setup setup() {
    return Setup.of(Folder.class, Binder.class, Note.class, Filler.class)
        .cuckooClock("budget", "512KB")
        .cuckooClock("cache.*.expire-after-write", "5s");
  }

  /** Returns a description of each stale read in the first round that has any. */
  static List<String> run(Nodes nodes, long seed) {
    var run = new RandomTransactions(nodes, seed);
    run.reset();
    List<String> staleReads = List.of();
    for (int round = 0; round < ROUNDS && staleReads.isEmpty(); round++) {
      staleReads = run.round();
    }
    return staleReads;
  }

  private void reset() {
    Application app = nodes.first();
    for (Class<? extends Holder> each : Reading.TYPES) {
      for (String table : List.of("_labels", "_Note", "")) {
        app.execute("delete from " + each.getSimpleName() + table);
      }
    }
    app.execute("delete from Note");
    app.execute(
        "insert into Note (id, revision, body) select x, 0, 9 from system_range(1, " + NOTES + ")");
    app.fill(Filler.class, FILLERS, 40 * KB);
    app.sessions().getCache().evictAllRegions();
    for (Class<? extends Holder> each : Reading.TYPES) {
      type = each;
      for (long slot = 0; slot < SLOTS; slot++) {
        Holder holder = newHolder(slot);
        app.write(session -> session.persist(holder));
      }
    }
  }

  private List<String> round() {
    if (random.nextInt(4) > 0) {
      // Ends the fences, which would keep most rows out of the cache.
      nodes.all.forEach(app -> app.outwait(Duration.ofMinutes(1)));
    }
    nodes.settle();
    type = any(Reading.TYPES);
    List<Reading> readings = new ArrayList<>(Reading.byKey(type));
    readings.addAll(Reading.queries(type));
    onNotes = random.nextInt(3) == 0;
    Reading favourite = random.nextBoolean() ? Reading.fetching(type, onNotes) : any(readings);
    turns = new Turns(random);
    writing = WRITERS;
    for (int i = 0; i < WRITERS; i++) {
      Application app = any(nodes.all);
      turns.add(
          () -> {
            try {
              write(app, /* mayNest= */ true);
            } finally {
              writing--;
            }
          });
    }
    for (int i = 0; i < READERS; i++) {
      Application app = nodes.all.get(i % nodes.all.size());
      // Readers keep to a few readings, as the first to fill a key hides what others would put.
      List<Reading> habits = List.of(favourite, favourite, favourite, any(readings));
      turns.add(() -> read(app, habits));
    }
    turns.run(this::disturb);
    nodes.settle();
    return compare(readings);
  }

  private List<String> compare(List<Reading> readings) {
    List<String> staleReads = new ArrayList<>();
    for (Reading reading : readings) {
      Object truth = nodes.uncached().fromTransaction(reading.action());
      for (Application app : nodes.all) {
        Object cached = app.read(reading.action());
        if (!cached.equals(truth)) {
          staleReads.add("%s is %s, but reads as %s".formatted(reading.name(), truth, cached));
        }
      }
    }
    return staleReads;
  }

  private void disturb() {
    int node = random.nextInt(nodes.all.size());
    Application app = nodes.all.get(node);
    nodes.deliverTo(node);
    switch (random.nextInt(300)) {
      case 0 -> app.outwait(Duration.ofSeconds(3));
      case 1 -> {
        for (int i = 0; i < FILLERS; i++) {
          app.find(Filler.class, 1 + random.nextLong(FILLERS));
        }
      }
      default -> {}
    }
  }

  private void read(Application app, List<Reading> habits) {
    while (writing > 0) {
      try (Session session = begin(app, 20)) {
        var unused = any(habits).action().apply(session);
        session.getTransaction().commit();
      }
      turns.yieldFor(1);
    }
  }

  private void write(Application app, boolean mayNest) {
    List<String> locked = new ArrayList<>();
    try (Session session = begin(app, 3)) {
      session.getTransaction().registerSynchronization(new Completion(locked));
      for (int flushes = 1 + random.nextInt(2); flushes > 0; flushes--) {
        long slot = random.nextInt(SLOTS);
        if (random.nextInt(5) == 0 && tryLock(NOTE_ROWS, locked)) {
          changeNotes(session);
        } else if (tryLock("slot " + slot, locked)) {
          changeHolder(session, slot);
        }
        session.flush();
        session.clear();
        if (mayNest && random.nextInt(6) == 0) {
          write(app, /* mayNest= */ false);
        }
        turns.pause(1);
      }
      if (random.nextInt(6) == 0) {
        session.getTransaction().rollback();
      } else {
        session.getTransaction().commit();
      }
    }
  }

  private void changeNotes(Session session) {
    if (random.nextInt(3) == 0) {
      session.createMutationQuery("update Note set revision = revision + 1").executeUpdate();
    } else {
      session
          .createSelectionQuery("from Note where id <= ?1", Note.class)
          .setParameter(1, random.nextBoolean() ? NOTES : LINKED_NOTES)
          .getResultList()
          .forEach(Note::revise);
    }
  }

  private void changeHolder(Session session, long slot) {
    String hql =
        "from %s h left join fetch h.labels left join fetch h.notes where mod(h.id, %d) = ?1";
    Holder holder =
        session
            .createSelectionQuery(hql.formatted(type.getSimpleName(), SLOTS), type)
            .setParameter(1, slot)
            .uniqueResult();
    if (holder == null) {
      // Hibernate would take it for detached if the cache had yet to hear that its id was deleted.
      session.setCacheMode(CacheMode.PUT);
      session.persist(newHolder(slot));
      return;
    }
    switch (random.nextInt(8)) {
      case 0 -> session.remove(holder);
      case 1 -> holder.code = Reading.code(slot, holder.code.endsWith("a"));
      case 2 -> holder.revision++;
      default -> changeCollection(session, holder);
    }
  }

  private void changeCollection(Session session, Holder holder) {
    if (onNotes) {
      Note note = session.find(Note.class, 1 + random.nextLong(LINKED_NOTES));
      if (!holder.notes.remove(note)) {
        holder.notes.add(note);
      }
    } else {
      holder.labels.add(++labels);
    }
  }

  private Holder newHolder(long slot) {
    Holder holder = type == Folder.class ? new Folder() : new Binder();
    holder.id = slot + SLOTS * random.nextLong(2);
    holder.code = Reading.code(slot, random.nextBoolean());
    return holder;
  }

  private boolean tryLock(String rows, List<String> locked) {
    return locked.contains(rows) || (lockedRows.add(rows) && locked.add(rows));
  }

  private Session begin(Application app, int stallsOneIn) {
    Session session =
        app.sessions().withOptions().eventListeners(new Stalls(stallsOneIn)).openSession();
    session.beginTransaction();
    return session;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Runs when the database has ended the transaction, and before Hibernate turns to the cache. */
  private final class Completion implements Synchronization {
    private final List<String> locked;

    Completion(List<String> locked) {
      this.locked = locked;
    }

    @Override
    public void beforeCompletion() {}

    @Override
    public void afterCompletion(int status) {
      locked.forEach(lockedRows::remove);
      turns.pause(3);
    }
  }

  @SuppressWarnings("serial") // Never serialized.
  private final class Stalls implements SessionEventListener {
    private final int oneIn;
    private int puts;

    Stalls(int oneIn) {
      this.oneIn = oneIn;
    }

    @Override
    public void jdbcExecuteStatementEnd() {
      turns.pause(5 * oneIn);
    }

    @Override
    public void cachePutStart() {
      // A large flush would otherwise take most of a run.
      turns.pause(Math.max(oneIn, ++puts / 4));
    }
  }
}
