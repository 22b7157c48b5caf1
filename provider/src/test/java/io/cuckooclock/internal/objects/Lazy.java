package io.cuckooclock.internal.objects;

import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Values that would go to a database if they were used. Here they throw an error. */
@SuppressWarnings("serial") // no stream outlives a test
public final class Lazy {
  private Lazy() {}

  public static Stream<Samples.Sample> values() {
    return Stream.of(
        Samples.sample(Bag::new),
        Samples.sample(() -> Collections.unmodifiableList(new Bag())),
        Samples.sample(() -> Collections.synchronizedList(new Bag())),
        Samples.sample(
            () -> Collections.unmodifiableCollection(Collections.unmodifiableList(new Bag()))),
        Samples.sample(() -> List.of(new Bag())),
        Samples.sample(LoadingList::new),
        Samples.sample(LoadingMap::new),
        Samples.sample(
            () ->
                Proxy.newProxyInstance(
                    Lazy.class.getClassLoader(), new Class<?>[] {List.class}, new Loader())));
  }

  private static AssertionError loaded() {
    return new AssertionError("loaded");
  }

  static final class Bag extends AbstractList<Object> implements Serializable, RandomAccess {
    @SuppressWarnings("UnusedVariable") // makes it mutable, so that it is copied
    int version = 1;

    @Override
    public Object get(int index) {
      throw loaded();
    }

    @Override
    public int size() {
      throw loaded();
    }
  }

  private static final class LoadingList extends ArrayList<Object> {
    @Override
    public Object[] toArray() {
      throw loaded();
    }

    @Override
    public int size() {
      throw loaded();
    }
  }

  private static final class LoadingMap extends HashMap<Object, Object> {
    @Override
    public void forEach(BiConsumer<Object, Object> action) {
      throw loaded();
    }
  }

  private static final class Loader implements InvocationHandler, Serializable {
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      throw loaded();
    }
  }
}
