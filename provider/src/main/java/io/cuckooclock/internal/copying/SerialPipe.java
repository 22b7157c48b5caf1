package io.cuckooclock.internal.copying;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An object stream that is read as soon as it is written. It stays open, so an object that passes
 * through twice comes out as one copy. Classes, and objects whose copy is made elsewhere, go around
 * it: the stream holds only their position in a list.
 */
final class SerialPipe {
  private static final Class<?> SYNCHRONIZED_ARRAY_LIST =
      Collections.synchronizedList(new ArrayList<>()).getClass();

  private final Bytes bytes = new Bytes();
  private final List<Object> bypassed = new ArrayList<>();
  private @Nullable Writer writer;
  private @Nullable Reader reader;

  /** Set while an object is on its way. */
  private @Nullable Function<Object, @Nullable Object> outside;

  boolean isBusy() {
    return outside != null;
  }

  /**
   * Returns what a round trip makes of the object.
   *
   * @param outside gives the copy of an object that is met on the way, or null to serialize it
   */
  @Nullable Object copy(Object original, Function<Object, @Nullable Object> outside)
      throws IOException, ClassNotFoundException {
    this.outside = outside;
    try {
      if (writer == null) {
        writer = new Writer();
      }
      write(original, writer);
      writer.flush();
      if (reader == null) {
        reader = new Reader();
      }
      return reader.readObject();
    } finally {
      this.outside = null;
    }
  }

  /** This one of the synchronized wrappers writes a stand-in, which takes another lock. */
  private static void write(Object original, Writer writer) throws IOException {
    if (original.getClass() == SYNCHRONIZED_ARRAY_LIST) {
      synchronized (original) {
        writer.writeObject(original);
      }
    } else {
      writer.writeObject(original);
    }
  }

  private int bypass(Object object) {
    bypassed.add(object);
    return bypassed.size() - 1;
  }

  private static final class Handle implements Serializable {
    private static final long serialVersionUID = 1L;

    final int position;

    Handle(int position) {
      this.position = position;
    }
  }

  private final class Writer extends ObjectOutputStream {
    Writer() throws IOException {
      super(bytes);
      enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(@Nullable Object object) {
      Object copy = object == null || outside == null ? null : outside.apply(object);
      return copy == null ? object : new Handle(bypass(copy));
    }

    @Override
    protected void annotateClass(Class<?> type) throws IOException {
      writeInt(bypass(type));
    }

    @Override
    protected void annotateProxyClass(Class<?> type) throws IOException {
      annotateClass(type);
    }
  }

  private final class Reader extends ObjectInputStream {
    Reader() throws IOException {
      super(bytes.unread());
      enableResolveObject(true);
    }

    @Override
    protected @Nullable Object resolveObject(@Nullable Object object) {
      return object instanceof Handle handle ? bypassed.get(handle.position) : object;
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass descriptor) throws IOException {
      return (Class<?>) bypassed.get(readInt());
    }

    @Override
    protected Class<?> resolveProxyClass(String[] interfaces) throws IOException {
      return (Class<?>) bypassed.get(readInt());
    }
  }

  private static final class Bytes extends ByteArrayOutputStream {
    /** Returns a stream of these bytes, those written later included. */
    InputStream unread() {
      return new InputStream() {
        private int position;

        @Override
        public int read() {
          return position < count ? buf[position++] & 0xFF : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
          int taken = Math.min(length, count - position);
          System.arraycopy(buf, position, target, offset, taken);
          position += taken;
          return taken == 0 && length > 0 ? -1 : taken;
        }
      };
    }
  }
}
