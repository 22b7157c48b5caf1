package io.cuckooclock.internal.objects;

import java.io.Externalizable;
import java.util.Set;

/** Which classes of the JDK and of JCache are shared, and which never change. */
final class JdkRules {
  /** With their subtypes. */
  private static final Set<String> SHARED =
      Set.of(
          "java.lang.Class",
          "java.lang.ClassLoader",
          "java.lang.Enum",
          "java.lang.Module",
          "java.lang.ModuleLayer",
          "java.lang.Package",
          "java.lang.System$Logger",
          "java.lang.Thread",
          "java.lang.ThreadGroup",
          "java.lang.ThreadLocal",
          "java.lang.invoke.MethodHandle",
          "java.lang.invoke.VarHandle",
          "java.lang.reflect.AccessibleObject",
          "java.nio.charset.Charset",
          "java.nio.file.FileSystem",
          "java.security.ProtectionDomain",
          "java.text.Collator",
          "java.time.Clock",
          "java.time.ZoneOffset",
          "java.time.chrono.Chronology",
          "java.time.format.DateTimeFormatter",
          "java.time.zone.ZoneRules",
          "java.util.Currency",
          "java.util.Locale",
          "java.util.concurrent.ExecutorService",
          "java.util.logging.Logger",
          "javax.cache.Cache",
          "javax.cache.CacheManager",
          "javax.cache.spi.CachingProvider",
          "javax.sql.DataSource");

  /** With their subtypes. A reference is kept because a copy could not be cleared with it. */
  private static final Set<String> IMMUTABLE_FAMILIES =
      Set.of("java.lang.ref.Reference", "java.net.InetAddress", "java.nio.file.Path");

  /** Without their subclasses, which may add state. */
  private static final Set<String> IMMUTABLE =
      Set.of(
          "java.io.File",
          "java.lang.Boolean",
          "java.lang.Byte",
          "java.lang.Character",
          "java.lang.Double",
          "java.lang.Float",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Short",
          "java.lang.StackTraceElement",
          "java.lang.String",
          "java.math.BigDecimal",
          "java.math.BigInteger",
          "java.math.MathContext",
          "java.net.InetSocketAddress",
          "java.net.URI",
          "java.net.URL",
          "java.nio.file.attribute.FileTime",
          "java.util.OptionalDouble",
          "java.util.OptionalInt",
          "java.util.OptionalLong",
          "java.util.UUID",
          "java.util.regex.Pattern");

  private JdkRules() {}

  /** Returns the treatment that the named type passes on to its subtypes. */
  static Treatment inherited(String name) {
    if (SHARED.contains(name)) {
      return Treatment.SHARED;
    }
    return IMMUTABLE_FAMILIES.contains(name) ? Treatment.IMMUTABLE : Treatment.ORDINARY;
  }

  /** Returns the treatment of this very class. */
  static Treatment exact(Class<?> type) {
    return isTime(type) || IMMUTABLE.contains(type.getName())
        ? Treatment.IMMUTABLE
        : Treatment.ORDINARY;
  }

  /** These packages hold nothing mutable but their exception and their serial form. */
  private static boolean isTime(Class<?> type) {
    String home = type.getPackageName();
    return (home.equals("java.time") || home.equals("java.time.chrono"))
        && !type.isArray()
        && !Throwable.class.isAssignableFrom(type)
        && !Externalizable.class.isAssignableFrom(type);
  }
}
