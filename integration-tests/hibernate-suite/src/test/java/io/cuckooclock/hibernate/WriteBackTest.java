package io.cuckooclock.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.hibernate.model.Binder;
import io.cuckooclock.hibernate.model.Folder;
import io.cuckooclock.hibernate.model.Holder;
import io.cuckooclock.hibernate.model.Note;
import io.cuckooclock.hibernate.model.PausingConverter;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.hibernate.Session;
import org.hibernate.SessionEventListener;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ways in which Hibernate would put old data back into a region, where it would stay for good. */
class WriteBackTest {
  private static final String FETCH = "from Folder f left join fetch f.labels where f.id = 1";

  private Nodes nodes;
  private Application writer;
  private Application reader;

  @AfterEach
  void stop() {
    nodes.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aQueryHitBetweenAnUnlockAndItsTimestamp(int count) {
    start(count);
    assertNoWriteBack(() -> onAnotherThread(this::changeTheOtherFolder));
  }

  @Test
  void theSameWithNoOtherWriter() {
    start(2);
    assertNoWriteBack(() -> {});
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void theSameAfterAnInnerTransactionOnTheWritersThread(int count) {
    start(count);
    assertNoWriteBack(this::changeTheOtherFolder);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aTableReadsAsChangedUntilItsLastWriterHasEnded(int count) {
    start(count);
    writer.write(
        session -> {
          for (int label = 1; label <= 2; label++) {
            session.find(Folder.class, 1L).labels.add(label);
            session.flush();
          }
          onAnotherThread(this::changeTheOtherFolder);
          assertThat(isQueryCached()).isFalse();
        });

    assertThat(isQueryCached()).isTrue();
  }

  @Test
  void aWriterThatHasLeftHoldsNoTableOpen() {
    start(2);
    try (Session session = writer.sessions().openSession()) {
      session.beginTransaction();
      session.find(Folder.class, 1L).labels.add(1);
      session.flush();
      assertThat(isQueryCached()).isFalse();
    }

    nodes.all.remove(writer);
    writer.close();
    nodes.deliverToFirst();

    assertThat(isQueryCached()).isTrue();
  }

  @Test
  void anEntityHitBetweenTheUnlockOfItsNaturalIdAndItsOwn() {
    start(2);
    Runnable find =
        () -> {
          nodes.settle();
          reader.find(Folder.class, 1L);
        };
    var repeater = new Repeater(find);
    try (Session session = writer.sessions().withOptions().eventListeners(repeater).openSession()) {
      session.beginTransaction();
      session.find(Folder.class, 1L).code = "other";
      session.flush();
      onAnotherThread(find);
      repeater.active = true;
      session.getTransaction().commit();
    }
    nodes.settle();

    assertThat(byCode("code 1")).isNull();
  }

  @Test
  void aSlowReaderWhoseVersionIsNewerThanTheCachedCollections() {
    start(1);
    writer.change(Binder.class, 1, binder -> binder.labels.add(1));
    labelsOf(Binder.class);
    writer.change(Binder.class, 1, binder -> binder.revision++);

    slowly(
        session -> session.createQuery("from Binder b join fetch b.labels", Binder.class).list(),
        () -> writer.change(Binder.class, 1, binder -> binder.labels.add(2)));

    assertThat(labelsOf(Binder.class)).containsOnly(1, 2);
    assertThat(reader.statementsFor(() -> labelsOf(Binder.class))).isZero();
  }

  @Test
  void aSlowReaderOfANaturalIdThatIsDeletedAndUsedAgain() {
    start(1);

    slowly(
        session -> session.createQuery("from Folder where id = 1", Folder.class).list(),
        () -> writer.delete(Folder.class, 1));
    writer.write(session -> session.persist(holder(new Folder(), 3, "code 1")));

    Folder found = byCode("code 1");
    assertThat(found).isNotNull();
    assertThat(found.id).isEqualTo(3);
  }

  @Test
  void aSlowReaderOfARowThatABulkUpdateChanges() {
    start(1);
    assertSlowReaderLosesTo(
        () ->
            writer.write(
                session ->
                    session.createMutationQuery("update Note set revision = 1").executeUpdate()));
  }

  @Test
  void aSlowReaderOfARowThatTheApplicationChangesAndEvicts() {
    start(1);
    assertSlowReaderLosesTo(
        () -> {
          writer.execute("update Note set revision = 1");
          writer.sessions().getCache().evictEntityData(Note.class, 1L);
        });
  }

  private void assertSlowReaderLosesTo(Runnable change) {
    slowly(session -> session.find(Note.class, 1L), change);

    assertThat(reader.find(Note.class, 1L).revision).isOne();
    assertThat(reader.statementsFor(() -> reader.find(Note.class, 1L))).isZero();
  }

  /** The query is cached while the writer is open, and repeated before each step of its end. */
  private void assertNoWriteBack(Runnable afterTheFlush) {
    var repeater = new Repeater(this::isQueryCached);
    try (Session session = writer.sessions().withOptions().eventListeners(repeater).openSession()) {
      session.beginTransaction();
      session.find(Folder.class, 1L).labels.add(7);
      session.flush();
      afterTheFlush.run();
      onAnotherThread(this::isQueryCached);
      repeater.active = true;
      session.getTransaction().commit();
    }
    nodes.settle();

    assertThat(labelsOf(Folder.class)).containsOnly(7);
  }

  private boolean isQueryCached() {
    nodes.settle();
    reader.query(FETCH, Folder.class);
    return reader.statementsFor(() -> reader.query(FETCH, Folder.class)) == 0;
  }

  private void changeTheOtherFolder() {
    writer.change(Folder.class, 2, folder -> folder.labels.add(9));
  }

  @SuppressWarnings("deprecation") // Hibernate 6.6 has no other way to load by natural id.
  private Folder byCode(String code) {
    return reader.read(session -> session.bySimpleNaturalId(Folder.class).load(code));
  }

  private Set<Integer> labelsOf(Class<? extends Holder> type) {
    return reader.read(session -> Set.copyOf(session.find(type, 1L).labels));
  }

  private void slowly(Consumer<Session> read, Runnable meanwhile) {
    PausingConverter.pauseDuring(() -> reader.write(read), () -> onAnotherThread(meanwhile));
    nodes.settle();
  }

  private void start(int count) {
    nodes = new Nodes(count, () -> Setup.of(Folder.class, Binder.class, Note.class));
    writer = nodes.first();
    reader = nodes.last();
    writer.execute("insert into Note (id, revision, body) values (1, 0, 0)");
    writer.write(
        session -> {
          session.persist(holder(new Folder(), 1, "code 1"));
          session.persist(holder(new Folder(), 2, "code 2"));
          session.persist(holder(new Binder(), 1, "code 1"));
        });
    nodes.settle();
  }

  private static Holder holder(Holder holder, long id, String code) {
    holder.id = id;
    holder.code = code;
    return holder;
  }

  private static void onAnotherThread(Runnable work) {
    CompletableFuture.runAsync(work, task -> new Thread(task).start()).join();
  }

  @SuppressWarnings("serial") // Never serialized.
  private static final class Repeater implements SessionEventListener {
    private final Runnable read;
    boolean active;

    Repeater(Runnable read) {
      this.read = read;
    }

    @Override
    public void cachePutStart() {
      if (active) {
        onAnotherThread(read);
      }
    }
  }
}
