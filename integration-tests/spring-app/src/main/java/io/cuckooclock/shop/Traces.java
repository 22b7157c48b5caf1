package io.cuckooclock.shop;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The MBeans and threads that the provider has in this JVM. */
final class Traces {
  private static final long GRACE_MILLIS = 30_000;

  private Traces() {}

  static List<String> now() {
    Stream<String> beans =
        ManagementFactory.getPlatformMBeanServer().queryNames(null, null).stream()
            .filter(name -> List.of("javax.cache", "io.cuckooclock").contains(name.getDomain()))
            .map(name -> "MBean " + name);
    return Stream.concat(beans, threads().map(thread -> "thread " + thread.getName())).toList();
  }

  /** A thread that has been told to end needs a moment to do so, or many on a busy machine. */
  static List<String> afterShutdown() {
    try {
      for (Thread thread : threads().toList()) {
        thread.join(GRACE_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return now();
  }

  private static Stream<Thread> threads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().toLowerCase(Locale.ROOT).startsWith("cuckooclock"));
  }
}
