package io.cuckooclock.internal.copying;

import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Makes random serializable graphs with sharing and cycles. An object that is built from its parts
 * is not offered to them as a target, as serialization itself gets such a cycle wrong.
 */
@SuppressWarnings({"serial", "JdkObsolete", "JavaUtilDate", "UnusedVariable"})
final class Graphs {
  private final Random random;
  private final List<Object> targets = new ArrayList<>();
  private int remaining;

  /**
   * Not serializable, so its constructor runs in a round trip, and gives its field the same value.
   */
  static class Base {
    int fromConstructor = 7;

    Base() {}
  }

  static class Plain extends Base implements Serializable {
    final long id;
    Object left;
    Object right;
    transient Object scratch;
    transient int visits = 3;

    Plain(long id) {
      this.id = id;
    }
  }

  static final class Derived extends Plain {
    final String name;
    final float[] weights = {1, 2};
    final char grade = "abc".charAt(1);
    byte small = 4;
    short medium = 5;
    int count = 6;
    float ratio = 0.5f;
    double share = 0.25;
    boolean flag = true;

    Derived(long id) {
      super(id);
      name = "derived " + id;
    }
  }

  static final class Hooked implements Serializable {
    Object plain;
    transient Object written;
    transient boolean restored;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeObject(written);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      written = in.readObject();
      restored = true;
    }
  }

  public static final class External implements Externalizable {
    Object content;

    public External() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeObject(content);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      content = in.readObject();
    }
  }

  /** Resolves to a new instance that counts the trips. */
  static final class Resolving implements Serializable {
    int trips;

    private Object readResolve() {
      Resolving resolved = new Resolving();
      resolved.trips = trips + 1;
      return resolved;
    }
  }

  /** Its transient field leaves it to its serial form. */
  static final class Replacing implements Serializable {
    transient int number;

    private Object writeReplace() {
      return new int[] {number};
    }
  }

  static final class Sentinel implements Serializable {
    static final Sentinel INSTANCE = new Sentinel();

    private Object readResolve() {
      return INSTANCE;
    }
  }

  record Pair(Object first, int number, Object second) implements Serializable {}

  private Graphs(long seed) {
    random = new Random(seed);
    remaining = 1 + random.nextInt(seed % 10 == 0 ? 200 : 25);
  }

  static Object random(long seed) {
    Graphs graphs = new Graphs(seed);
    return graphs.fill(new Object[1 + (int) (seed % 3)]);
  }

  private Object any() {
    int choice = random.nextInt(10);
    if (choice < 2) {
      return targets.get(random.nextInt(targets.size()));
    }
    return choice < 4 || remaining-- <= 0 ? leaf() : branch();
  }

  private Object leaf() {
    int number = random.nextInt(1_000);
    return switch (random.nextInt(13)) {
      case 0 -> null;
      case 1 -> "text " + number;
      case 2 -> (long) number;
      case 3 -> BigDecimal.valueOf(number, 2);
      case 4 -> LocalDate.ofEpochDay(number);
      case 5 -> DayOfWeek.of(1 + number % 7);
      case 6 -> Sentinel.INSTANCE;
      case 7 -> offer(new Date(number));
      case 8 -> offer(new byte[] {(byte) number});
      case 9 -> offer(new long[] {number, number});
      case 10 -> offer(new StringBuilder().append(number));
      case 11 -> offer(new Resolving());
      default -> {
        Replacing replacing = offer(new Replacing());
        replacing.number = number;
        yield replacing;
      }
    };
  }

  private Object branch() {
    return switch (random.nextInt(16)) {
      case 0, 1 -> fill(new Plain(random.nextLong()));
      case 2 -> fill(new Derived(random.nextLong()));
      case 3 -> fill(new Object[random.nextInt(4)]);
      case 4 -> fill(new ArrayList<>());
      case 5 -> fill(new LinkedList<>());
      case 6 -> fill(new HashMap<>());
      case 7 -> fill(new TreeMap<>());
      case 8 -> fill(new LinkedHashMap<>(4, 0.75f, random.nextBoolean()));
      case 9 -> {
        Collection<Object> set = offer(new LinkedHashSet<>());
        set.add(fill(new Plain(1)));
        set.add(fill(new Plain(2)));
        yield set;
      }
      case 10 -> new Pair(any(), random.nextInt(), any());
      case 11 -> List.of(fill(new Plain(3)), "constant");
      case 12 -> Collections.unmodifiableList(fill(new ArrayList<>()));
      case 13 -> {
        Hooked hooked = offer(new Hooked());
        hooked.plain = any();
        hooked.written = any();
        yield hooked;
      }
      case 14 -> {
        External external = offer(new External());
        external.content = any();
        yield external;
      }
      default -> {
        AtomicReference<Object> reference = offer(new AtomicReference<>());
        reference.set(any());
        yield reference;
      }
    };
  }

  private <T> T offer(T target) {
    targets.add(target);
    return target;
  }

  private Plain fill(Plain plain) {
    offer(plain);
    plain.left = any();
    plain.right = any();
    plain.scratch = new Object[0];
    return plain;
  }

  private Object[] fill(Object[] array) {
    offer(array);
    for (int i = 0; i < array.length; i++) {
      array[i] = any();
    }
    return array;
  }

  private List<Object> fill(List<Object> list) {
    offer(list);
    for (int i = random.nextInt(4); i > 0; i--) {
      list.add(any());
    }
    return list;
  }

  private Map<String, Object> fill(Map<String, Object> map) {
    offer(map);
    for (int i = random.nextInt(4); i > 0; i--) {
      map.put("key " + i, any());
    }
    return map;
  }
}
