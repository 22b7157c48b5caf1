package io.cuckooclock.internal.copying;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An object stream that is read as soon as it is written. It stays open, so an object that passes
 * through twice comes out as one copy. Classes, and objects whose copy is made elsewhere, go around
 * it: the stream holds only their position in a list.
 *
 * <p>A stream remembers what it has replaced an object with, and looks there before it calls {@code
 * writeReplace}. So {@link #divert} writes an object once, as a {@link Ticket}; whenever the stream
 * meets the object again it presents that ticket, and the object's serial form is never read.
 */
final class SerialPipe {
  private static final Class<?> SYNCHRONIZED_ARRAY_LIST =
      Collections.synchronizedList(new ArrayList<>()).getClass();

  /** A stream spells out what the heap holds in fewer bytes, but seldom in less than a quarter. */
  private static final int EXPANSION = 4;

  final Lookahead lookahead = new Lookahead();

  private final Bytes bytes;
  private final List<Object> bypassed = new ArrayList<>();
  private @Nullable Writer writer;
  private @Nullable Reader reader;

  /** Set while an object is on its way. */
  private @Nullable Function<Object, @Nullable Object> outside;

  private Set<Object> diverted = Set.of();
  private @Nullable Ticket issuing;

  private SerialPipe(Bytes bytes) {
    this.bytes = bytes;
  }

  /** For a copy that may weigh so many bytes. */
  SerialPipe(long limit) {
    this(new Bytes(Math.min(limit, Integer.MAX_VALUE) * EXPANSION + Short.MAX_VALUE));
  }

  static SerialPipe ofAtMost(int streamBytes) {
    return new SerialPipe(new Bytes(streamBytes));
  }

  /** From now on the stream asks about this object itself, and not about its serial form. */
  void divert(Object original) throws IOException, ClassNotFoundException {
    issuing = new Ticket(original);
    try {
      writer().writeUnshared(original);
    } catch (RuntimeException failedToReplace) {
      return; // it fails again, with its path, if the stream does come to it
    } finally {
      issuing = null;
    }
    read();
    if (diverted.isEmpty()) {
      diverted = Collections.newSetFromMap(new IdentityHashMap<>(4));
    }
    diverted.add(original);
  }

  boolean isDiverted(Object object) {
    return diverted.contains(object);
  }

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
      write(original, writer());
      return read();
    } finally {
      this.outside = null;
    }
  }

  private Writer writer() throws IOException {
    if (writer == null) {
      writer = new Writer();
    }
    return writer;
  }

  private @Nullable Object read() throws IOException, ClassNotFoundException {
    writer().flush();
    if (reader == null) {
      reader = new Reader();
    }
    return reader.readObject();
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

  private static final class Ticket implements Serializable {
    private static final long serialVersionUID = 1L;

    final transient Object original;

    Ticket(Object original) {
      this.original = original;
    }
  }

  private final class Writer extends ObjectOutputStream {
    Writer() throws IOException {
      super(bytes);
      enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(@Nullable Object object) {
      if (issuing != null) {
        return issuing;
      }
      Object held = object instanceof Ticket ticket ? ticket.original : object;
      Object copy = held == null || outside == null ? null : outside.apply(held);
      return copy == null ? object : new Handle(bypass(copy));
    }

    @Override
    protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
      writeInt(bypass(descriptor));
    }

    @Override
    protected void annotateProxyClass(Class<?> type) throws IOException {
      writeInt(bypass(type));
    }
  }

  private final class Reader extends ObjectInputStream {
    Reader() throws IOException {
      super(bytes.unread());
      enableResolveObject(true);
      if (getObjectInputFilter() != null) {
        // A JVM's filter guards against other people's streams, and these bytes are our own.
        setObjectInputFilter(info -> ObjectInputFilter.Status.ALLOWED);
      }
    }

    @Override
    protected @Nullable Object resolveObject(@Nullable Object object) {
      return object instanceof Handle handle ? bypassed.get(handle.position) : object;
    }

    @Override
    protected ObjectStreamClass readClassDescriptor() throws IOException {
      return (ObjectStreamClass) bypassed.get(readInt());
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass descriptor) {
      return descriptor.forClass();
    }

    @Override
    protected Class<?> resolveProxyClass(String[] interfaces) throws IOException {
      return (Class<?>) bypassed.get(readInt());
    }
  }

  private static final class Bytes extends ByteArrayOutputStream {
    private final long most;

    Bytes(long most) {
      this.most = most;
    }

    @Override
    public synchronized void write(byte[] source, int offset, int length) {
      if ((long) count + length > most) {
        throw new Abort.TooLarge();
      }
      super.write(source, offset, length);
    }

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
