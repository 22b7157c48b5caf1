package io.cuckooclock.internal.weighing;

import io.cuckooclock.internal.objects.Description;
import io.cuckooclock.internal.objects.Descriptions;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tree of a sampled {@link SizeWalk}: by which object it first reached each, and the bytes. */
final class Trace {
  private static final int LONGEST_PATH = 20;

  /** In the order of meeting, so a holder comes before what it holds. */
  final List<Node> nodes = new ArrayList<>();

  private @Nullable Node current;

  static final class Node {
    final Object object;
    final @Nullable Node holder;

    /** Its own; after {@link Trace#sum}, with all that was reached through it. */
    long bytes;

    Node(Object object, @Nullable Node holder, long bytes) {
      this.object = object;
      this.holder = holder;
      this.bytes = bytes;
    }
  }

  void met(Object object, long bytes) {
    nodes.add(new Node(object, current, bytes));
  }

  void enter(int position) {
    current = nodes.get(position);
  }

  void charge(long bytes) {
    if (current != null) {
      current.bytes += bytes;
    }
  }

  void sum() {
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      if (node.holder != null) {
        node.holder.bytes += node.bytes;
      }
    }
  }

  /** The root's class, and the last steps from it. No key's or value's own text is in it. */
  static String path(Node to, Descriptions descriptions) {
    StringBuilder path = new StringBuilder();
    Node node = to;
    for (int steps = 0; node.holder != null; node = node.holder, steps++) {
      if (steps < LONGEST_PATH) {
        Field field = fieldOf(node.holder.object, node.object, descriptions);
        path.insert(0, field == null ? "[*]" : "." + field.getName());
      } else if (steps == LONGEST_PATH) {
        path.insert(0, "...");
      }
    }
    return node.object.getClass().getTypeName() + path;
  }

  /** Returns the field by which one object holds another, unless it is an element. */
  @SuppressWarnings("ReferenceEquality")
  static @Nullable Field fieldOf(Object holder, Object held, Descriptions descriptions) {
    for (Field field : descriptions.get(holder.getClass()).references()) {
      if (Description.read(field, holder) == held) {
        return field;
      }
    }
    return null;
  }
}
