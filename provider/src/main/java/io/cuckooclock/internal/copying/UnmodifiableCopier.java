package io.cuckooclock.internal.copying;

import static io.cuckooclock.internal.copying.Arrangement.IDENTITY_PAIRS;
import static io.cuckooclock.internal.copying.Arrangement.MAP;
import static io.cuckooclock.internal.copying.Arrangement.SEQUENCE;
import static io.cuckooclock.internal.copying.Arrangement.SET;
import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.objects.SerialView;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Copies a container that has no state but the parts that it was built from. */
final class UnmodifiableCopier extends TypeCopier {
  private final Function<Object, @Nullable Object @Nullable []> reader;
  private final Function<@Nullable Object[], Object> builder;
  private final Arrangement arrangement;
  private boolean wraps;

  UnmodifiableCopier(
      Function<Object, @Nullable Object @Nullable []> reader,
      Function<@Nullable Object[], Object> builder,
      Arrangement arrangement) {
    this.reader = reader;
    this.builder = builder;
    this.arrangement = arrangement;
  }

  static @Nullable TypeCopier of(String className) {
    return switch (className) {
      case "java.util.ImmutableCollections$List12" -> built(SEQUENCE, parts -> List.of(parts));
      // Of the two kinds behind this class, only the one from a stream takes nulls.
      case "java.util.ImmutableCollections$ListN" ->
          built(SEQUENCE, parts -> Arrays.stream(parts).toList());
      case "java.util.ImmutableCollections$Set12", "java.util.ImmutableCollections$SetN" ->
          built(SET, parts -> Set.of(parts));
      case "java.util.ImmutableCollections$Map1", "java.util.ImmutableCollections$MapN" ->
          built(MAP, UnmodifiableCopier::map);
      case "java.util.Collections$SingletonList" ->
          built(SEQUENCE, parts -> Collections.singletonList(parts[0]));
      case "java.util.Collections$SingletonSet" ->
          built(SEQUENCE, parts -> Collections.singleton(parts[0]));
      case "java.util.Collections$SingletonMap" ->
          built(IDENTITY_PAIRS, parts -> Collections.singletonMap(parts[0], parts[1]));
      case "java.util.Collections$UnmodifiableCollection" ->
          wrapper(
              Collection.class, inner -> Collections.unmodifiableCollection((Collection<?>) inner));
      case "java.util.Collections$UnmodifiableList",
          "java.util.Collections$UnmodifiableRandomAccessList" ->
          wrapper(List.class, inner -> Collections.unmodifiableList((List<?>) inner));
      case "java.util.Collections$UnmodifiableSet" ->
          wrapper(Set.class, inner -> Collections.unmodifiableSet((Set<?>) inner));
      case "java.util.Collections$UnmodifiableSortedSet" ->
          wrapper(
              SortedSet.class, inner -> Collections.unmodifiableSortedSet((SortedSet<?>) inner));
      case "java.util.Collections$UnmodifiableNavigableSet" ->
          wrapper(
              NavigableSet.class,
              inner -> Collections.unmodifiableNavigableSet((NavigableSet<?>) inner));
      case "java.util.Collections$UnmodifiableMap" ->
          wrapper(Map.class, inner -> Collections.unmodifiableMap((Map<?, ?>) inner));
      case "java.util.Collections$UnmodifiableSortedMap" ->
          wrapper(
              SortedMap.class, inner -> Collections.unmodifiableSortedMap((SortedMap<?, ?>) inner));
      case "java.util.Collections$UnmodifiableNavigableMap" ->
          wrapper(
              NavigableMap.class,
              inner -> Collections.unmodifiableNavigableMap((NavigableMap<?, ?>) inner));
      // The synchronized wrappers are left to serialization, which holds their lock.
      default -> null;
    };
  }

  private static TypeCopier built(
      Arrangement arrangement, Function<@Nullable Object[], Object> builder) {
    return new UnmodifiableCopier(arrangement::contents, builder, arrangement);
  }

  /** A wrapper's one part is what it wraps, which is found without calling it: it may be lazy. */
  private static TypeCopier wrapper(Class<?> wrapped, Function<Object, Object> wrap) {
    UnmodifiableCopier copier =
        new UnmodifiableCopier(
            wrapper -> {
              List<Object> inside = SerialView.of(wrapper).referents();
              return inside.size() == 1 && wrapped.isInstance(inside.get(0))
                  ? inside.toArray()
                  : null;
            },
            parts -> wrap.apply(requireNonNull(parts[0])),
            SEQUENCE);
    copier.wraps = true;
    return copier;
  }

  private static Map<?, ?> map(@Nullable Object[] parts) {
    Map.Entry<?, ?>[] entries = new Map.Entry<?, ?>[parts.length / 2];
    for (int i = 0; i < entries.length; i++) {
      entries[i] = Map.entry(requireNonNull(parts[2 * i]), requireNonNull(parts[2 * i + 1]));
    }
    return Map.ofEntries(entries);
  }

  @Override
  @Nullable Object @Nullable [] parts(Object original) {
    return reader.apply(original);
  }

  @Override
  Object finish(Object original, @Nullable Object shell, @Nullable Object[] parts) {
    return builder.apply(parts);
  }

  /** Asking a wrapper for its size could load what it wraps. */
  @Override
  long leastBytes(Object original) {
    return instanceBytes + (wraps ? 0 : slotBytes(original));
  }

  @Override
  boolean inspects(int part) {
    return arrangement.inspects(part);
  }

  @Override
  boolean isUnmodifiable() {
    return true;
  }

  @Override
  String step(int part) {
    return arrangement.step(part);
  }
}
