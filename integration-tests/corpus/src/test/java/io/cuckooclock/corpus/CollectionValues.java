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

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ContiguousSet;
import com.google.common.collect.EvictingQueue;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableRangeMap;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Range;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import com.google.common.collect.TreeMultiset;
import com.google.common.collect.TreeRangeSet;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.MutableGraph;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import com.google.common.hash.Hashing;
import com.google.common.net.HostAndPort;
import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.UnsignedLong;
import com.google.common.util.concurrent.RateLimiter;
import io.cuckooclock.corpus.Sample.Outcome;
import io.vavr.Tuple;
import io.vavr.control.Either;
import io.vavr.control.Option;
import io.vavr.control.Try;
import java.time.DayOfWeek;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.collections4.bidimap.DualHashBidiMap;
import org.apache.commons.collections4.list.TreeList;
import org.apache.commons.collections4.map.CaseInsensitiveMap;
import org.apache.commons.collections4.map.LRUMap;
import org.apache.commons.collections4.map.ListOrderedMap;
import org.apache.commons.collections4.map.MultiKeyMap;
import org.apache.commons.collections4.multimap.ArrayListValuedHashMap;
import org.apache.commons.collections4.multiset.HashMultiSet;
import org.apache.commons.collections4.queue.CircularFifoQueue;
import org.apache.commons.collections4.trie.PatriciaTrie;
import org.apache.commons.lang3.math.Fraction;
import org.apache.commons.lang3.mutable.MutableInt;
import org.apache.commons.lang3.tuple.MutablePair;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.commons.lang3.tuple.Triple;
import org.eclipse.collections.impl.list.mutable.FastList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.UnifiedMap;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.eclipse.collections.impl.set.mutable.UnifiedSet;
import org.eclipse.collections.impl.tuple.Tuples;

/** Guava, Apache Commons, Eclipse Collections and Vavr. */
@SuppressWarnings("JavaUtilDate")
final class CollectionValues {
  private CollectionValues() {}

  record Catalogue(List<String> names, ImmutableMap<String, String> labels) {}

  static List<Sample<?>> all() {
    return Stream.of(guava(), commons(), eclipse(), vavr()).flatMap(List::stream).toList();
  }

  private static List<Sample<?>> guava() {
    return List.of(
        kept("ImmutableList", i -> ImmutableList.copyOf(texts(i))),
        kept("an empty ImmutableList", i -> ImmutableList.of()),
        kept("a reversed ImmutableList", i -> ImmutableList.copyOf(texts(i)).reverse()),
        kept("ImmutableSet", i -> ImmutableSet.copyOf(texts(i))),
        kept("ImmutableSortedSet", i -> ImmutableSortedSet.copyOf(texts(i))),
        kept(
            "an immutable enum set",
            i -> Sets.immutableEnumSet(DayOfWeek.MONDAY, DayOfWeek.FRIDAY)),
        kept("ImmutableMap", i -> ImmutableMap.copyOf(pairs(i, 10_000))),
        kept("an ImmutableMap of one", i -> ImmutableMap.of(text(i), i)),
        kept(
            "ImmutableSortedMap",
            i -> ImmutableSortedMap.copyOf(pairs(i), Comparator.reverseOrder())),
        kept("ImmutableBiMap", i -> ImmutableBiMap.copyOf(pairs(i)), ImmutableBiMap::inverse),
        kept("ImmutableMultiset", i -> ImmutableMultiset.copyOf(texts(i))),
        kept("ImmutableListMultimap", i -> Multimaps.index(texts(i), String::length)),
        kept("ImmutableSetMultimap", i -> ImmutableSetMultimap.copyOf(pairs(i).entrySet())),
        kept("ImmutableTable", i -> ImmutableTable.copyOf(table(i))),
        kept("ImmutableRangeSet", i -> ImmutableRangeSet.of(Range.closed(1, i))),
        kept("ImmutableRangeMap", i -> ImmutableRangeMap.of(Range.atLeast(i), text(i))),
        kept("Guava's Range", i -> Range.closedOpen(1, i)),
        kept("ContiguousSet", i -> ContiguousSet.closed(i, 1_000_000)),
        kept("ImmutableIntArray", i -> ImmutableIntArray.of(i, 2, 3)),
        kept("Guava's Optional", i -> com.google.common.base.Optional.of(text(i))),
        kept("UnsignedLong", UnsignedLong::valueOf),
        kept("HostAndPort", i -> HostAndPort.fromParts("127.0.0.1", i)),
        kept("HashCode", i -> Hashing.sha256().hashInt(i)),
        kept("a record of Guava's collections", CollectionValues::catalogue),
        mutable(
            "an ImmutableList of dates", i -> ImmutableList.copyOf(dates(i)), l -> age(l.get(0))),
        mutable(
            "an ImmutableMap of lists",
            i -> ImmutableMap.of("a", texts(i), "b", texts(i)),
            map -> map.get("a").clear()),
        mutable(
            "an ImmutableTable of dates",
            i -> ImmutableTable.of(1, 2, new Date(i)),
            t -> age(t.get(1, 2))),
        fixed(
            "an ImmutableSet by identity",
            i -> ImmutableSet.copyOf(tokens()),
            set -> set.stream().filter(set::contains).count()),
        mutable(
            "ArrayListMultimap",
            i -> ArrayListMultimap.create(Multimaps.forMap(pairs(i))),
            m -> sorted(m.entries()),
            Multimap::clear),
        mutable(
            "LinkedHashMultimap",
            i -> LinkedHashMultimap.create(Multimaps.forMap(pairs(i))),
            Multimap::clear),
        mutable(
            "HashMultiset", i -> HashMultiset.create(texts(i)), Data::sorted, set -> set.add("a")),
        mutable("TreeMultiset", i -> TreeMultiset.create(texts(i)), set -> set.add("a")),
        mutable("HashBiMap", i -> HashBiMap.create(pairs(i)), HashBiMap::inverse, Map::clear),
        mutable("HashBasedTable", CollectionValues::table, Table::clear),
        mutable(
            "TreeRangeSet",
            i -> TreeRangeSet.create(List.of(Range.closed(1, i))),
            set -> set.remove(Range.closed(2, 3))),
        mutable(
            "EvictingQueue",
            i -> filled(EvictingQueue.<String>create(30), i),
            queue -> queue.add("a")),
        mutable(
            "a Guava graph",
            CollectionValues::graph,
            g -> sorted(g.edges()),
            g -> g.putEdge("x", "y")),
        mutable("a transformed list", i -> Lists.transform(texts(i), String::length), List::clear),
        mutable(
            "BloomFilter",
            i -> BloomFilter.create(Funnels.integerFunnel(), i),
            filter -> filter.mightContain(7),
            filter -> filter.put(7)),
        fixed("RateLimiter", RateLimiter::create).that(Outcome.WARNS));
  }

  private static List<Sample<?>> commons() {
    return List.of(
        kept("Commons' Pair", i -> Pair.of(text(i), i)),
        kept("Commons' Triple", i -> Triple.of(text(i), i, true)),
        fixed(
            "Commons' Range",
            i -> org.apache.commons.lang3.Range.of(1, i),
            range -> range + " " + range.contains(5)),
        fixed("Fraction", i -> Fraction.getFraction(i, 7)),
        mutable("MutablePair", i -> MutablePair.of(text(i), i), pair -> pair.setLeft("a")),
        mutable("MutableInt", i -> new MutableInt(i), MutableInt::increment),
        mutable("LRUMap", i -> new LRUMap<>(pairs(i)), Map::clear),
        mutable(
            "CaseInsensitiveMap",
            i -> new CaseInsensitiveMap<>(pairs(i)),
            map -> sorted(map) + map.get("1000 ITEM 1"),
            Map::clear),
        mutable("ListOrderedMap", i -> ListOrderedMap.listOrderedMap(pairs(i)), Map::clear),
        mutable("MultiKeyMap", CollectionValues::multiKey, map -> map.get("a", "b"), Map::clear),
        mutable(
            "DualHashBidiMap",
            i -> new DualHashBidiMap<>(pairs(i)),
            map -> sorted(map.inverseBidiMap()),
            Map::clear),
        mutable(
            "ArrayListValuedHashMap",
            i -> new ArrayListValuedHashMap<>(pairs(i)),
            map -> sorted(map.entries()),
            map -> map.put("a", "b")),
        mutable(
            "HashMultiSet", i -> new HashMultiSet<>(texts(i)), Data::sorted, bag -> bag.add("a")),
        mutable("TreeList", i -> new TreeList<>(texts(i)), list -> list.remove(3)),
        mutable(
            "CircularFifoQueue", i -> new CircularFifoQueue<>(texts(i)), queue -> queue.add("a")),
        mutable(
            "PatriciaTrie",
            i -> new PatriciaTrie<>(pairs(i)),
            trie -> trie.prefixMap("").size(),
            Map::clear));
  }

  private static List<Sample<?>> eclipse() {
    return List.of(
        mutable("FastList", i -> FastList.newList(texts(i)), List::clear),
        mutable("UnifiedSet", i -> UnifiedSet.newSet(texts(i)), Data::sorted, Set::clear),
        mutable(
            "UnifiedMap",
            i -> UnifiedMap.newMap(pairs(i)),
            map -> sorted(map.keyValuesView()),
            Map::clear),
        mutable(
            "Eclipse's bag",
            i -> FastList.newList(texts(i)).toBag(),
            Data::sorted,
            bag -> bag.add("a")),
        mutable(
            "FastListMultimap",
            i -> FastList.newList(texts(i)).groupBy(String::length),
            map -> sorted(map.keyValuePairsView()),
            map -> map.put(1, "a")),
        mutable("IntArrayList", i -> IntArrayList.newListWith(i, 2, 3), list -> list.add(4)),
        mutable(
            "IntObjectHashMap",
            i -> IntObjectHashMap.newWithKeysValues(i, text(i)),
            map -> map.remove(map.keySet().max())),
        fixed("Eclipse's immutable list", i -> FastList.newList(texts(i)).toImmutable()),
        fixed(
            "Eclipse's immutable set",
            i -> UnifiedSet.newSet(texts(i)).toImmutable(),
            Data::sorted),
        fixed(
            "Eclipse's immutable map",
            i -> UnifiedMap.newMap(pairs(i)).toImmutable(),
            map -> sorted(map.keyValuesView())),
        fixed(
            "Eclipse's immutable set by identity",
            i -> UnifiedSet.newSet(tokens()).toImmutable(),
            set -> set.count(set::contains)),
        kept("Eclipse's empty list", i -> FastList.newList().toImmutable()),
        kept("Eclipse's pair", i -> Tuples.pair(text(i), i)));
  }

  private static List<Sample<?>> vavr() {
    return List.of(
        kept("Vavr's List", i -> io.vavr.collection.List.ofAll(texts(i, 500))),
        kept("Vavr's empty List", i -> io.vavr.collection.List.empty()),
        fixed("Vavr's Vector", i -> io.vavr.collection.Vector.ofAll(texts(i))),
        fixed("Vavr's HashMap", i -> io.vavr.collection.HashMap.ofAll(pairs(i))),
        fixed("Vavr's LinkedHashMap", i -> io.vavr.collection.LinkedHashMap.ofAll(pairs(i))),
        fixed("Vavr's TreeMap", i -> io.vavr.collection.TreeMap.ofAll(pairs(i))),
        fixed("Vavr's HashSet", i -> io.vavr.collection.HashSet.ofAll(texts(i))),
        fixed(
            "Vavr's HashSet by identity",
            i -> io.vavr.collection.HashSet.ofAll(tokens()),
            set -> set.count(set::contains)),
        fixed("Vavr's Queue", i -> io.vavr.collection.Queue.ofAll(texts(i))),
        mutable(
            "Vavr's List of dates",
            i -> io.vavr.collection.List.ofAll(dates(i)),
            l -> age(l.head())),
        kept("Vavr's Option", i -> Option.of(text(i))),
        kept("Vavr's None", i -> Option.none()),
        kept("Vavr's Either", i -> Either.left(text(i))),
        kept("Vavr's Try", i -> Try.success(text(i))),
        kept("Vavr's Tuple", i -> Tuple.of(text(i), i)));
  }

  static Catalogue catalogue(int number) {
    return new Catalogue(
        ImmutableList.copyOf(texts(number, 5)),
        ImmutableMap.of("name", text(number), "city", text(-number), "country", text(number + 1)));
  }

  private static Table<String, Integer, String> table(int number) {
    Table<String, Integer, String> table = HashBasedTable.create();
    texts(number).forEach(text -> table.put(text, text.length(), "of " + text));
    return table;
  }

  private static <C extends Collection<String>> C filled(C collection, int number) {
    collection.addAll(texts(number));
    return collection;
  }

  private static MutableGraph<String> graph(int number) {
    MutableGraph<String> graph = GraphBuilder.directed().build();
    pairs(number).forEach(graph::putEdge);
    return graph;
  }

  private static MultiKeyMap<String, String> multiKey(int number) {
    MultiKeyMap<String, String> map = new MultiKeyMap<>();
    map.put("a", "b", text(number));
    return map;
  }
}
