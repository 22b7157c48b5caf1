package io.cuckooclock.hibernate;

import io.cuckooclock.hibernate.model.Binder;
import io.cuckooclock.hibernate.model.Folder;
import io.cuckooclock.hibernate.model.Holder;
import io.cuckooclock.hibernate.model.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.hibernate.Session;

/** One way to read through Hibernate's caches, with a result that can be compared. */
record Reading(String name, Function<Session, Object> action) {
  static final List<Class<? extends Holder>> TYPES = List.of(Folder.class, Binder.class);

  /** Two ids share each slot, with its two codes. At most one of the two has a row. */
  static final int SLOTS = 2;

  /** The notes that collections may hold. */
  static final int LINKED_NOTES = 3;

  static String code(long id, boolean second) {
    return id % SLOTS + (second ? "b" : "a");
  }

  @SuppressWarnings("deprecation") // Hibernate 6.6 has no other way to load by natural id.
  static List<Reading> byKey(Class<? extends Holder> type) {
    List<Reading> readings = new ArrayList<>();
    for (long each = 0; each < 2 * SLOTS; each++) {
      long id = each;
      String code = code(id, id >= SLOTS);
      readings.add(
          new Reading(
              type.getSimpleName() + " " + id,
              session -> {
                Holder found = session.find(type, id);
                return found == null ? "none" : row(found) + labels(found) + notes(found);
              }));
      readings.add(
          new Reading(
              type.getSimpleName() + " with the code " + code,
              session -> {
                Holder found = session.bySimpleNaturalId(type).load(code);
                return found == null ? "none" : row(found);
              }));
    }
    return readings;
  }

  static List<Reading> queries(Class<? extends Holder> type) {
    String from = "from " + type.getSimpleName() + " h";
    return List.of(
        query(from, type, Reading::row),
        fetching(type, false),
        fetching(type, true),
        query("select l " + from + " join h.labels l", Integer.class, String::valueOf),
        query("from Note where id <= " + LINKED_NOTES, Note.class, Reading::note));
  }

  static Reading fetching(Class<? extends Holder> type, boolean notes) {
    return query(
        "from " + type.getSimpleName() + " h left join fetch h." + (notes ? "notes" : "labels"),
        type,
        found -> row(found) + (notes ? notes(found) : labels(found)));
  }

  private static <T> Reading query(String hql, Class<T> type, Function<T, String> text) {
    return new Reading(
        hql,
        session ->
            session.createSelectionQuery(hql, type).setCacheable(true).getResultList().stream()
                .map(text)
                .sorted()
                .toList());
  }

  private static String row(Holder holder) {
    return holder.id + " " + holder.code + " r" + holder.revision;
  }

  private static String labels(Holder holder) {
    return " labels " + holder.labels.stream().sorted().toList();
  }

  private static String notes(Holder holder) {
    return " notes " + holder.notes.stream().map(Reading::note).sorted().toList();
  }

  private static String note(Note note) {
    return note.id + " r" + note.revision;
  }
}
