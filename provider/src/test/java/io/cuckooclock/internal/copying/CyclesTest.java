package io.cuckooclock.internal.copying;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.internal.objects.Descriptions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;

/** Cycles and depths that serialization gets wrong or cannot do at all. */
@SuppressWarnings("serial")
class CyclesTest {
  private static final GraphCopier COPIER = new GraphCopier(Descriptions.standard());
  private static final int DEEP = 1_000_000;

  /** Its hash depends on a field that is filled last, and on its owner's. */
  static class Member {
    List<String> names;
    Member owner;
    Object held;

    Member(String name, Member owner) {
      this.names = new ArrayList<>(List.of(name));
      this.owner = owner;
    }

    @Override
    public final boolean equals(Object other) {
      return other instanceof Member member
          && names.equals(member.names)
          && Objects.equals(owner, member.owner);
    }

    @Override
    public final int hashCode() {
      return 31 * names.hashCode() + Objects.hashCode(owner);
    }
  }

  static final class Cell implements Serializable {
    Object next;
    Object previous;
  }

  record Holder(Object held) {}

  record Defensive(List<Object> items) {
    Defensive {
      items = new ArrayList<>(items);
    }
  }

  @Test
  void aHashedCollectionIsFilledOnceItsElementsAreComplete() {
    Member parent = new Member("parent", null);
    Member first = new Member("first", parent);
    Member second = new Member("second", parent);
    parent.held = new HashSet<>(Set.of(first, second));
    first.held = new HashMap<>(Map.of(parent, second));

    for (Member copy : List.of(COPIER.copy(parent), COPIER.copy(first).owner)) {
      Set<?> children = (Set<?>) copy.held;
      assertThat(children.containsAll(Set.of(first, second))).isTrue();
      for (Object child : children) {
        assertThat(((Member) child).owner).isSameAs(copy).isNotSameAs(parent);
        if (((Member) child).held instanceof Map<?, ?> map) {
          assertThat(map.get(copy)).isEqualTo(second);
        }
      }
    }
  }

  @Test
  void aCycleMayRunThroughRecordsOptionalsAndImmutableLists() {
    Cell cell = new Cell();
    Holder holder = new Holder(List.of(cell));
    cell.next = Optional.of(holder);

    Holder copy = COPIER.copy(holder);
    Cell fromCell = COPIER.copy(cell);

    Cell inside = (Cell) ((List<?>) copy.held()).get(0);
    assertThat(inside).isNotSameAs(cell);
    assertThat(((Optional<?>) inside.next).orElseThrow()).isSameAs(copy);
    Holder around = (Holder) ((Optional<?>) fromCell.next).orElseThrow();
    assertThat(((List<?>) around.held()).get(0)).isSameAs(fromCell);
  }

  @Test
  void aCycleThroughAnImmutableSetIsSerializedIfItCanBe() {
    Cell parent = new Cell();
    Cell child = new Cell();
    parent.next = Set.of(child);
    child.previous = parent;

    Cell copy = COPIER.copy(parent);

    assertThat(((Cell) ((Collection<?>) copy.next).iterator().next()).previous).isSameAs(copy);
  }

  @Test
  void aCycleThatCannotBeRebuiltIsAnErrorAndNotALoss() {
    Defensive defensive = new Defensive(List.of());
    defensive.items().add(defensive);

    assertThatThrownBy(() -> COPIER.copy(defensive))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("Defensive", "cycle");
  }

  @Test
  void aDoublyLinkedChainOfAMillion() {
    Cell first = new Cell();
    Cell last = first;
    for (int i = 1; i < DEEP; i++) {
      Cell added = new Cell();
      added.previous = last;
      last.next = added;
      last = added;
    }

    int length = 1;
    Cell cell = COPIER.copy(first);
    for (; cell.next instanceof Cell next && next.previous == cell; cell = next) {
      length++;
    }

    assertThat(length).isEqualTo(DEEP);
    assertThat(cell).isNotSameAs(last);
  }

  @Test
  void aMillionNestedRecordsAndLists() {
    int[] core = {7};
    Object nested = core;
    for (int i = 0; i < DEEP / 2; i++) {
      nested = new Holder(List.of(nested));
    }

    int depth = 0;
    Object copy = COPIER.copy(nested);
    for (; copy instanceof Holder holder; depth += 2) {
      copy = ((List<?>) holder.held()).get(0);
    }

    assertThat(depth).isEqualTo(DEEP);
    assertThat(copy).isEqualTo(core).isNotSameAs(core);
  }

  @Test
  void aChainTooDeepForSerializationIsAnError() {
    Object nested = "core";
    for (int i = 0; i < DEEP / 10; i++) {
      nested = new AtomicReference<>(nested);
    }
    Object chain = nested;

    assertThatThrownBy(() -> COPIER.copy(chain))
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("nested too deeply");
  }
}
