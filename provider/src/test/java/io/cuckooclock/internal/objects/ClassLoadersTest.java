package io.cuckooclock.internal.objects;

import static io.cuckooclock.guarantees.Threads.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.copying.GraphCopier;
import io.cuckooclock.internal.weighing.GraphWeigher;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class ClassLoadersTest {
  private final GraphCopier copier = new GraphCopier(Descriptions.standard());
  private final GraphWeigher weigher = new GraphWeigher(Descriptions.standard());

  public enum Colour {
    RED
  }

  public static final class Bean implements Serializable {
    private static final long serialVersionUID = 1L;

    int number;
    Colour colour = Colour.RED;
    int[] numbers = {1};
  }

  /** Uses the copy of the provider that its own loader defines on the JDK's classes. */
  public static final class Application implements Callable<Long> {
    @Override
    @SuppressWarnings("JavaUtilDate")
    public Long call() {
      Descriptions descriptions = Descriptions.standard();
      Object value = new ArrayList<>(List.of(new Date(), new int[1], new Bean()));
      return new GraphWeigher(descriptions)
          .weigh(1, new GraphCopier(descriptions).copy(value), Long.MAX_VALUE);
    }
  }

  @Test
  void aCopyHasTheVeryClassesAndConstantsOfItsOriginal() throws Exception {
    ClassLoader other = new Redefining(Colour.class.getName(), Bean.class.getName());
    Object red = other.loadClass(Colour.class.getName()).getEnumConstants()[0];
    Object bean = create(other, Bean.class);
    Object[] state = {red, Colour.RED, bean, new Bean()};

    for (Object[] copy :
        List.of(copier.copy(state), copier.copy(new AtomicReference<>(state)).get())) {
      assertThat(copy[0]).isSameAs(red).isNotSameAs(Colour.RED);
      assertThat(copy[1]).isSameAs(Colour.RED);
      assertThat(copy[2]).hasSameClassAs(bean).isNotSameAs(bean);
      assertThat(copy[3]).isInstanceOf(Bean.class);
    }
  }

  @Test
  void theLoaderOfAValueIsNotPinned() throws Exception {
    try {
      assertCollected(useValuesOfADisposableLoader());
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Test
  void theProvidersOwnLoaderIsNotPinned() throws Exception {
    assertCollected(useADisposableProvider());
  }

  private Reference<ClassLoader> useValuesOfADisposableLoader() throws Exception {
    ClassLoader loader = new Redefining(Colour.class.getName(), Bean.class.getName());
    Object bean = create(loader, Bean.class);
    for (int i = 0; i < 5_000; i++) {
      assertThat(weigher.weigh(1, copier.copy(bean), Long.MAX_VALUE)).isPositive();
    }
    return new WeakReference<>(loader);
  }

  private static Reference<ClassLoader> useADisposableProvider() throws Exception {
    ClassLoader loader = new Redefining("io.cuckooclock.");
    assertThat((Long) ((Callable<?>) create(loader, Application.class)).call()).isPositive();
    return new WeakReference<>(loader);
  }

  private static Object create(ClassLoader loader, Class<?> like) throws Exception {
    return loader.loadClass(like.getName()).getConstructor().newInstance();
  }

  /** The JIT compiler holds a loader while it has methods of its classes queued. */
  private static void assertCollected(Reference<ClassLoader> loader) {
    eventually(
        () -> {
          System.gc();
          assertThat(loader.refersTo(null)).as("collected").isTrue();
        });
  }

  /** Defines its own copy of each class whose name starts with one of the prefixes. */
  private static final class Redefining extends ClassLoader {
    private final List<String> prefixes;

    Redefining(String... prefixes) {
      super(ClassLoadersTest.class.getClassLoader());
      this.prefixes = List.of(prefixes);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (prefixes.stream().noneMatch(name::startsWith)) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] bytes = file.readAllBytes();
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }
}
