package io.cuckooclock.internal.operations;

import io.cuckooclock.internal.settings.InForce;
import io.cuckooclock.internal.stats.Beans;
import io.cuckooclock.internal.stats.Figure;
import io.cuckooclock.internal.stats.OpenBean;
import io.cuckooclock.internal.stats.OpenBean.Operation;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.management.DynamicMBean;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeDataSupport;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;
import javax.management.openmbean.TabularDataSupport;
import javax.management.openmbean.TabularType;
import org.jspecify.annotations.Nullable;

/**
 * A manager's {@link Operations} on JMX. The bean is registered only while one of its caches has
 * beans, so that an application which asks for none does not pay for starting JMX.
 */
public final class ManagerBean {
  private final URI manager;
  private final Operations operations;
  private int cachesShown;
  private @Nullable ObjectName name;

  public ManagerBean(URI manager, Operations operations) {
    this.manager = manager;
    this.operations = operations;
  }

  /** A cache has got its first bean, or lost its last. */
  public synchronized void onCacheShown(boolean shown) {
    cachesShown += shown ? 1 : -1;
    if (cachesShown > 0 && name == null) {
      name = Beans.registerManager(manager, bean());
    } else if (cachesShown == 0 && name != null) {
      Beans.unregister(name);
      name = null;
    }
  }

  private DynamicMBean bean() {
    List<Figure<Report.Row>> ofCache = new ArrayList<>();
    ofCache.add(text("Name", "The cache's name", Report.Row::name));
    ofCache.add(text("Limit", "shared, bytes, entries or pinned", Report.Row::limit));
    Figure.USAGE.forEach(figure -> ofCache.add(figure.of(Report.Row::usage)));
    ofCache.add(settings().of(Report.Row::settings));

    List<Figure<Report>> figures = new ArrayList<>();
    figures.add(new Figure<>("SharedBudget", "In bytes", SimpleType.LONG, Report::sharedBudget));
    figures.add(
        new Figure<>(
            "SharedBytes", "Held of the shared budget", SimpleType.LONG, Report::sharedBytes));
    Figure.USAGE.forEach(figure -> figures.add(figure.of(Report::total)));
    Figure.LINK.forEach(figure -> figures.add(figure.of(Report::total)));
    figures.add(settings().of(Report::settings));
    figures.add(table("Caches", "Every open cache", ofCache).of(Report::caches));
    return new OpenBean<>("All caches of a manager", operations::report, figures, operations());
  }

  private List<Operation> operations() {
    return List.of(
        new Operation(
            "clear",
            "Empties a cache, on all nodes",
            List.of("cache"),
            void.class,
            arguments -> {
              operations.clear(arguments.get(0));
              return null;
            }),
        new Operation(
            "evict",
            "Removes a string, number, UUID or Hibernate id on all nodes, and counts this one's",
            List.of("cache", "key"),
            long.class,
            arguments -> operations.evict(arguments.get(0), arguments.get(1))),
        new Operation(
            "resizeBudget",
            "Sets this node's shared budget to a size such as 128MB, and returns its bytes",
            List.of("size"),
            long.class,
            arguments -> operations.resizeBudget(arguments.get(0))));
  }

  private static Figure<Map<String, InForce>> settings() {
    List<Figure<Map.Entry<String, InForce>>> columns =
        List.of(
            text("Name", "The setting", Map.Entry::getKey),
            text("Value", "Its value in force", entry -> entry.getValue().value()),
            text("Origin", "Where that came from", entry -> entry.getValue().origin()),
            text("Property", "What was written there", entry -> entry.getValue().property()));
    return table("Settings", "The settings in force", columns).of(Map::entrySet);
  }

  private static <T> Figure<T> text(String name, String description, Function<T, Object> reader) {
    return new Figure<>(name, description, SimpleType.STRING, reader);
  }

  /** A table that its first column indexes. */
  private static <T> Figure<Collection<T>> table(
      String name, String description, List<Figure<T>> columns) {
    String[] names = columns.stream().map(Figure::name).toArray(String[]::new);
    try {
      var row =
          new CompositeType(
              name,
              description,
              names,
              columns.stream().map(Figure::description).toArray(String[]::new),
              columns.stream().map(Figure::type).toArray(OpenType<?>[]::new));
      var type = new TabularType(name, description, row, new String[] {names[0]});
      return new Figure<>(name, description, type, rows -> fill(type, names, columns, rows));
    } catch (OpenDataException e) {
      throw new IllegalStateException(e);
    }
  }

  private static <T> TabularDataSupport fill(
      TabularType type, String[] names, List<Figure<T>> columns, Collection<T> rows) {
    var table = new TabularDataSupport(type);
    try {
      for (T row : rows) {
        Object[] cells = columns.stream().map(column -> column.reader().apply(row)).toArray();
        table.put(new CompositeDataSupport(type.getRowType(), names, cells));
      }
    } catch (OpenDataException e) {
      throw new IllegalStateException(e);
    }
    return table;
  }
}
