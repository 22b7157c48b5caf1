package io.cuckooclock.internal.stats;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.ImmutableDescriptor;
import javax.management.JMX;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ReflectionException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;
import org.jspecify.annotations.Nullable;

/**
 * An MBean of read-only figures, and of operations on text. JMX calls an MXBean's interface by
 * reflection, which on the module path needs an exported package; this needs none. Clients see the
 * types of an MXBean, so their proxies work.
 */
public final class OpenBean<T> implements DynamicMBean {
  private static final Map<OpenType<?>, String> PRIMITIVES =
      Map.of(SimpleType.LONG, "long", SimpleType.DOUBLE, "double", SimpleType.BOOLEAN, "boolean");

  /** An operation whose parameters are strings. */
  public record Operation(
      String name,
      String description,
      List<String> parameters,
      Class<?> result,
      Function<List<String>, @Nullable Object> body) {}

  private final String description;
  private final Supplier<T> subject;
  private final List<Figure<T>> figures;
  private final List<Operation> operations;

  /** The subject is asked for once for each request. */
  public OpenBean(
      String description,
      Supplier<T> subject,
      List<Figure<T>> figures,
      List<Operation> operations) {
    this.description = description;
    this.subject = subject;
    this.figures = figures;
    this.operations = operations;
  }

  @Override
  public Object getAttribute(String name) throws AttributeNotFoundException {
    Figure<T> figure = find(name);
    if (figure == null) {
      throw new AttributeNotFoundException("No such attribute: " + name);
    }
    return figure.reader().apply(subject.get());
  }

  @Override
  public AttributeList getAttributes(String[] names) {
    var values = new AttributeList();
    T now = subject.get();
    for (String name : names) {
      Figure<T> figure = find(name);
      if (figure != null) {
        values.add(new Attribute(name, figure.reader().apply(now)));
      }
    }
    return values;
  }

  @Override
  public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
    throw new AttributeNotFoundException("Read-only attribute: " + attribute.getName());
  }

  @Override
  public AttributeList setAttributes(AttributeList attributes) {
    return new AttributeList();
  }

  @Override
  public @Nullable Object invoke(
      String name, @Nullable Object @Nullable [] arguments, String @Nullable [] signature)
      throws ReflectionException {
    List<@Nullable Object> given = arguments == null ? List.of() : Arrays.asList(arguments);
    for (Operation operation : operations) {
      if (operation.name.equals(name) && operation.parameters.size() == given.size()) {
        if (!given.stream().allMatch(String.class::isInstance)) {
          throw new IllegalArgumentException(name + " takes strings: " + operation.parameters);
        }
        return operation.body.apply(given.stream().map(String::valueOf).toList());
      }
    }
    throw new ReflectionException(new NoSuchMethodException(name), "No such operation: " + name);
  }

  @Override
  public MBeanInfo getMBeanInfo() {
    return new MBeanInfo(
        getClass().getName(),
        description,
        figures.stream().map(OpenBean::describe).toArray(MBeanAttributeInfo[]::new),
        null,
        operations.stream().map(OpenBean::describe).toArray(MBeanOperationInfo[]::new),
        null,
        new ImmutableDescriptor(JMX.IMMUTABLE_INFO_FIELD + "=true"));
  }

  private @Nullable Figure<T> find(String name) {
    return figures.stream().filter(figure -> figure.name().equals(name)).findAny().orElse(null);
  }

  private static MBeanAttributeInfo describe(Figure<?> figure) {
    OpenType<?> type = figure.type();
    return new MBeanAttributeInfo(
        figure.name(),
        PRIMITIVES.getOrDefault(type, type.getClassName()),
        figure.description(),
        /* isReadable= */ true,
        /* isWritable= */ false,
        /* isIs= */ type.equals(SimpleType.BOOLEAN),
        new ImmutableDescriptor(Map.of(JMX.OPEN_TYPE_FIELD, type)));
  }

  private static MBeanOperationInfo describe(Operation operation) {
    return new MBeanOperationInfo(
        operation.name,
        operation.description,
        operation.parameters.stream()
            .map(name -> new MBeanParameterInfo(name, String.class.getName(), name))
            .toArray(MBeanParameterInfo[]::new),
        operation.result.getName(),
        MBeanOperationInfo.ACTION);
  }
}
