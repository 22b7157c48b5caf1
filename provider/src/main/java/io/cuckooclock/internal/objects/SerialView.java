package io.cuckooclock.internal.objects;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a closed object shows of itself when it is serialized to nowhere. Each object that it writes
 * is noted and replaced by null, so the stream goes one level deep, and nothing that the object
 * holds is iterated or needs to be serializable. One that has a {@code writeReplace} shows up as
 * its replacement.
 *
 * @param referents the distinct objects that it wrote, in order
 * @param bytes the length of the stream: its primitives, and about a byte for each reference
 */
public record SerialView(List<Object> referents, long bytes) {

  /** Looks at a serializable object. */
  public static SerialView of(Object object) {
    List<Object> referents = new ArrayList<>();
    Counter counter = new Counter();
    try (Watcher watcher = new Watcher(counter, referents)) {
      watcher.writeObject(object);
    } catch (IOException | RuntimeException | LinkageError failed) {
      // The object's own code failed. What it wrote until then is all that there is to see.
    }
    return new SerialView(referents, counter.bytes);
  }

  private static final class Watcher extends ObjectOutputStream {
    private final List<Object> referents;
    private boolean inside;

    Watcher(OutputStream sink, List<Object> referents) throws IOException {
      super(sink);
      this.referents = referents;
      enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(@Nullable Object object) {
      if (!inside) {
        inside = true;
        return object;
      }
      if (object != null) {
        referents.add(object);
      }
      return null;
    }

    @Override
    protected void writeStreamHeader() {}

    @Override
    protected void writeClassDescriptor(ObjectStreamClass descriptor) {}
  }

  private static final class Counter extends OutputStream {
    long bytes;

    @Override
    public void write(int oneByte) {
      bytes++;
    }

    @Override
    public void write(byte[] source, int offset, int length) {
      bytes += length;
    }
  }
}
