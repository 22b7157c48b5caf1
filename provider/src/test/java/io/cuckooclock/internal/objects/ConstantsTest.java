package io.cuckooclock.internal.objects;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.CuckooClockCache;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@SuppressWarnings({"serial", "UnusedVariable"})
class ConstantsTest extends InACache {
  static final class Singleton {
    static final Singleton INSTANCE = new Singleton();

    final List<String> names = List.of("a".repeat(10_000));
  }

  static class Base {
    static final Registry DEFAULT = new Registry();
  }

  static final class Registry {
    final Map<String, byte[]> entries = new HashMap<>(Map.of("a", new byte[10_000]));
  }

  static final class User extends Base implements Serializable {
    Object registry = DEFAULT;
  }

  static final class HookedUser extends Base implements Serializable {
    Object registry = DEFAULT;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
    }
  }

  static final class Options {
    static final Options DEFAULT = new Options();
    static final List<String> NAMES = new ArrayList<>();

    int retries;
    List<String> names = NAMES;
  }

  record Line(List<String> words) {
    static final Line BLANK = new Line(new ArrayList<>());
  }

  @Test
  void aSingletonIsNeitherCopiedNorWeighed() {
    assertThat(hit(Singleton.INSTANCE)).isSameAs(Singleton.INSTANCE);
    assertThat(hit(new Object[] {Singleton.INSTANCE})[0]).isSameAs(Singleton.INSTANCE);
    assertThat(charge(cache(), 1, Singleton.INSTANCE)).isZero();
    assertThat(charge(cache(), 1, new Singleton())).isGreaterThan(10_000);
  }

  @Test
  void soIsAConstantOfTheClassThatRefersToItEvenInAStream() {
    assertThat(hit(new User()).registry).isSameAs(Base.DEFAULT);
    assertThat(hit(new HookedUser()).registry).isSameAs(Base.DEFAULT);
    assertThat(hit(Collections.synchronizedList(List.of(new User()))).get(0).registry)
        .isSameAs(Base.DEFAULT);
    assertThat(charge(cache(), 1, new User())).isLessThan(100);
  }

  @Test
  void whatAStaticFieldHoldsIsStillCopiedIfItCanChange() {
    Options hit = hit(Options.DEFAULT);

    assertThat(hit).isNotSameAs(Options.DEFAULT);
    assertThat(hit.names).isNotSameAs(Options.NAMES);
    assertThat(hit(Line.BLANK).words()).isNotSameAs(Line.BLANK.words());
  }

  private static final AtomicInteger INITIALIZED = new AtomicInteger();

  interface Untouched {
    Object MARK = INITIALIZED.incrementAndGet();
  }

  static final class Absent {
    static final Absent INSTANCE = new Absent();

    static {
      INITIALIZED.incrementAndGet();
    }

    final List<String> names = List.of();
  }

  static final class Holder implements Untouched {
    Absent absent;
    Object any = new int[1];
  }

  @Test
  void lookingForConstantsInitializesNoClass() {
    assertThat(hit(new Holder()).absent).isNull();
    assertThat(INITIALIZED).hasValue(0);
  }

  private static volatile CuckooClockCache<Object, Object> duringInitialization;

  /** Its initializer waits for another thread that caches an instance, and caches one itself. */
  static final class Early {
    static final Early FIRST = new Early();

    static {
      Thread other = new Thread(new Put(duringInitialization, FIRST));
      other.setDaemon(true);
      other.start();
      try {
        other.join();
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
      duringInitialization.put(2, FIRST);
    }

    static final Early LAST = new Early();

    // No reference: on newer JDKs, reflection waits for the class before it reads any field.
    final long payload = System.identityHashCode(this);
  }

  record Put(CuckooClockCache<Object, Object> cache, Object value) implements Runnable {
    @Override
    public void run() {
      cache.put(1, value);
    }
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aClassThatIsStillInitializingIsNotWaitedForAndIsReadAgainLater() {
    duringInitialization = cache("cache.values.store-by-value=false");

    Early last = Early.LAST;

    assertThat(duringInitialization.get(1)).isSameAs(Early.FIRST);
    assertThat(hit(last)).isSameAs(last);
    assertThat(charge(cache(), 1, last)).isZero();
  }
}
