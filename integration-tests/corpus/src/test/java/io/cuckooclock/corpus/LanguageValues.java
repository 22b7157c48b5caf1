package io.cuckooclock.corpus;

import static io.cuckooclock.corpus.Data.age;
import static io.cuckooclock.corpus.Data.dates;
import static io.cuckooclock.corpus.Data.pairs;
import static io.cuckooclock.corpus.Data.sorted;
import static io.cuckooclock.corpus.Data.text;
import static io.cuckooclock.corpus.Data.texts;
import static io.cuckooclock.corpus.Data.tokens;
import static io.cuckooclock.corpus.Sample.fixed;
import static io.cuckooclock.corpus.Sample.kept;
import static io.cuckooclock.corpus.Sample.mutable;

import java.util.List;
import java.util.Map;
import java.util.Set;
import kotlin.LazyKt;
import kotlin.Pair;
import kotlin.Triple;
import kotlin.Unit;
import kotlin.collections.CollectionsKt;
import kotlin.collections.MapsKt;
import kotlin.collections.SetsKt;
import kotlin.ranges.IntRange;
import kotlin.text.Regex;
import scala.Option;
import scala.Tuple2;
import scala.collection.mutable.Buffer;
import scala.jdk.javaapi.CollectionConverters;
import scala.math.BigInt;
import scala.util.Right;

/** The collections and objects of Kotlin and Scala. */
final class LanguageValues {
  private LanguageValues() {}

  /** As Kotlin compiles a data class of values. */
  static final class Order {
    private final String id;
    private final List<String> lines;
    private final Map<String, String> labels;

    Order(String id, List<String> lines, Map<String, String> labels) {
      this.id = id;
      this.lines = lines;
      this.labels = labels;
    }

    @Override
    public String toString() {
      return id + lines + labels;
    }
  }

  static List<Sample<?>> all() {
    return List.of(
        kept("Kotlin's Unit", i -> Unit.INSTANCE),
        kept("Kotlin's emptyList", i -> CollectionsKt.emptyList()),
        kept("Kotlin's emptySet", i -> SetsKt.emptySet()),
        kept("Kotlin's emptyMap", i -> MapsKt.emptyMap()),
        kept("Kotlin's Pair", i -> new Pair<>(text(i), i)),
        kept("Kotlin's Triple", i -> new Triple<>(text(i), i, Unit.INSTANCE)),
        kept("Kotlin's IntRange", i -> new IntRange(1, i)),
        kept(
            "Kotlin's data class",
            i -> new Order(text(i), CollectionsKt.emptyList(), MapsKt.emptyMap())),
        fixed("Kotlin's listOf", i -> CollectionsKt.listOf(text(i), text(-i))),
        fixed("Kotlin's buildList", LanguageValues::builtList),
        fixed("Kotlin's buildMap", LanguageValues::builtMap),
        fixed(
            "Kotlin's buildSet by identity",
            i -> builtSet(),
            set -> set.stream().filter(set::contains).count()),
        fixed("Kotlin's Regex", i -> new Regex("a+" + i), regex -> regex.matches("aa1000")),
        fixed("Kotlin's lazy", i -> LazyKt.lazy(() -> text(i)), kotlin.Lazy::getValue),
        mutable(
            "Kotlin's ArrayDeque", i -> new kotlin.collections.ArrayDeque<>(texts(i)), List::clear),
        mutable("Kotlin's mutableMapOf", i -> MapsKt.toMutableMap(pairs(i)), Map::clear),
        kept("Scala's None", i -> Option.empty()),
        kept("Scala's Nil", i -> scala(List.of()).toList()),
        kept("Scala's Some", i -> Option.apply(text(i))),
        kept("Scala's Right", i -> new Right<>(text(i))),
        kept("Scala's tuple", i -> new Tuple2<>(text(i), i)),
        fixed("Scala's BigInt", i -> BigInt.apply(i).pow(20)),
        fixed("Scala's BigDecimal", i -> scala.math.BigDecimal.exact("12345678901234567." + i)),
        fixed("Scala's List", i -> scala(texts(i, 500)).toList()),
        fixed("Scala's Vector", i -> scala(texts(i, 100)).toVector()),
        fixed("Scala's Set", i -> scala(texts(i)).toSet()),
        fixed(
            "Scala's Set by identity",
            i -> scala(tokens()).toSet(),
            set -> set.count(set::contains)),
        fixed(
            "Scala's Map",
            i -> scala.collection.immutable.Map.from(CollectionConverters.asScala(pairs(i)))),
        fixed(
            "Scala's small Map",
            i -> scala.collection.immutable.Map.from(CollectionConverters.asScala(pairs(i, 3)))),
        fixed("Scala's Range", i -> new scala.collection.immutable.Range.Inclusive(1, i, 1)),
        mutable("Scala's List of dates", i -> scala(dates(i)).toList(), list -> age(list.head())),
        mutable(
            "Scala's ArrayBuffer",
            i -> scala.collection.mutable.ArrayBuffer.from(scala(texts(i))),
            buffer -> buffer.clear()),
        mutable(
            "Scala's mutable HashMap",
            i -> scala.collection.mutable.HashMap.from(CollectionConverters.asScala(pairs(i))),
            map -> sorted(CollectionConverters.asJava(map)),
            map -> map.clear()),
        mutable("Scala's view of a list", i -> scala(texts(i)), buffer -> buffer.clear()));
  }

  private static <T> Buffer<T> scala(List<T> list) {
    return CollectionConverters.asScala(list);
  }

  private static List<String> builtList(int number) {
    List<String> builder = CollectionsKt.createListBuilder();
    builder.addAll(texts(number));
    return CollectionsKt.build(builder);
  }

  private static Map<String, String> builtMap(int number) {
    Map<String, String> builder = MapsKt.createMapBuilder();
    builder.putAll(pairs(number));
    return MapsKt.build(builder);
  }

  private static Set<Data.Token> builtSet() {
    Set<Data.Token> builder = SetsKt.createSetBuilder();
    builder.addAll(tokens());
    return SetsKt.build(builder);
  }
}
