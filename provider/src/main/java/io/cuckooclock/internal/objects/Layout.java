package io.cuckooclock.internal.objects;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.cuckooclock.internal.support.Log;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * How this JVM lays objects out, read from its flags. A JVM that does not tell is assumed to
 * compress nothing, which errs on the side of charging too much.
 *
 * <p>HotSpot puts each field in the smallest gap that fits, a superclass's gaps included, so the
 * gaps of an instance never add up to 8 bytes. Its size is therefore the header plus its fields,
 * aligned, and no offsets are needed.
 */
public final class Layout {
  private static final int WORD = 8;
  private static final long MEGABYTE = 1 << 20;
  private static final Layout CURRENT = new Layout(diagnostics());

  private final int header;
  private final int arrayHeader;
  private final int reference;
  private final int alignment;
  private final boolean compactStrings;

  /** An array larger than {@link #largestPacked} gets whole regions of this size to itself. */
  private final long region;

  private final long largestPacked;

  private Layout(@Nullable HotSpotDiagnosticMXBean vm) {
    if (isOn(vm, "UseCompactObjectHeaders")) {
      header = 8;
    } else {
      header = isOn(vm, "UseCompressedClassPointers") ? 12 : 16;
    }
    // Until JDK 22, elements start on a word, whatever their size.
    int withLength = header + Integer.BYTES;
    arrayHeader = Runtime.version().feature() < 23 ? (int) roundUp(withLength, WORD) : withLength;
    reference = isOn(vm, "UseCompressedOops") ? 4 : 8;
    alignment = Integer.parseInt(flag(vm, "ObjectAlignmentInBytes", "8"));
    compactStrings = isOn(vm, "CompactStrings");
    long heap = Long.parseLong(flag(vm, "MaxHeapSize", "0"));
    if (isOn(vm, "UseG1GC")) {
      region = Long.parseLong(flag(vm, "G1HeapRegionSize", "1"));
      largestPacked = region / 2;
    } else if (isOn(vm, "UseZGC")) {
      // A page packs objects of up to an eighth of itself, and the largest is 1/32 of the heap.
      region = 2 * MEGABYTE;
      largestPacked = powerOfTwo(heap / 32, region, 32 * MEGABYTE) / 8;
    } else if (isOn(vm, "UseShenandoahGC")) {
      region = powerOfTwo(heap / 2048, MEGABYTE / 4, 32 * MEGABYTE);
      largestPacked = region / 2;
    } else {
      region = 1;
      largestPacked = Long.MAX_VALUE;
    }
  }

  /** Returns the layout of the running JVM. */
  public static Layout current() {
    return CURRENT;
  }

  /** Returns the bytes of one instance, without what it refers to. Reflects: keep the result. */
  public long instanceSize(Class<?> type) {
    long bytes = header;
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          bytes += slotSize(field.getType());
        }
      }
    }
    return roundUp(bytes, alignment);
  }

  /** Returns the bytes of an instance that has so many references and bytes of primitives. */
  public long instanceSize(int references, int primitiveBytes) {
    return roundUp(header + (long) references * reference + primitiveBytes, alignment);
  }

  /** Returns the heap that an array takes, without what it refers to. */
  public long arraySize(Class<?> componentType, int length) {
    return arrayOf((long) length * slotSize(componentType));
  }

  /** Returns the heap that the array behind a string or a string builder takes. */
  public long textSize(int characters, boolean latin1) {
    return arrayOf(latin1 && compactStrings ? characters : 2L * characters);
  }

  /** Returns the bytes of a field or an array element of this type. */
  public int slotSize(Class<?> type) {
    if (!type.isPrimitive()) {
      return reference;
    } else if (type == byte.class || type == boolean.class) {
      return 1;
    } else if (type == long.class || type == double.class) {
      return 8;
    }
    return type == int.class || type == float.class ? 4 : 2;
  }

  private long arrayOf(long elementBytes) {
    long bytes = roundUp(arrayHeader + elementBytes, alignment);
    return bytes > largestPacked ? roundUp(bytes, region) : bytes;
  }

  private static long powerOfTwo(long bytes, long least, long most) {
    return Long.highestOneBit(Math.max(least, Math.min(bytes, most)));
  }

  private static long roundUp(long bytes, long powerOfTwo) {
    return (bytes + powerOfTwo - 1) & -powerOfTwo;
  }

  private static @Nullable HotSpotDiagnosticMXBean diagnostics() {
    if (ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
      Log.warn(
          "This runtime lacks the module jdk.management, so CuckooClock cannot read how objects"
              + " are laid out, and charges up to twice what they take. Add it to the image:"
              + " jlink --add-modules jdk.management");
      return null;
    }
    try {
      return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    } catch (IllegalArgumentException | SecurityException | LinkageError notHotSpot) {
      return null;
    }
  }

  private static boolean isOn(@Nullable HotSpotDiagnosticMXBean vm, String name) {
    return Boolean.parseBoolean(flag(vm, name, "false"));
  }

  private static String flag(@Nullable HotSpotDiagnosticMXBean vm, String name, String otherwise) {
    try {
      return vm == null ? otherwise : vm.getVMOption(name).getValue();
    } catch (IllegalArgumentException | SecurityException unknownFlag) {
      return otherwise;
    }
  }
}
