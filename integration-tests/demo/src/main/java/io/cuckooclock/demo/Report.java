package io.cuckooclock.demo;

import io.cuckooclock.Usage;
import io.cuckooclock.demo.Outcome.CacheFigures;
import java.util.Locale;

/** The two outcomes, side by side. */
final class Report {
  private Report() {}

  static String table(Outcome uncached, Outcome cached) {
    CacheFigures cache = cached.cache().orElseThrow();
    Usage usage = cache.usage();
    return row("", "no cache", "CuckooClock")
        + row("SQL statements", count(uncached.statements()), count(cached.statements()))
        + row("Time", seconds(uncached), seconds(cached))
        + row("Hit rate", "-", format("%.1f%%", 100 * cache.hitRate()))
        + row("Bytes charged", "-", megabytes(cache.bytesCharged()))
        + row("Heap really held", "-", megabytes(cache.heapHeld()))
        + row("Budget", "-", megabytes(usage.budget().orElseThrow()))
        + row("Entries evicted", "-", count(usage.evictions()))
        + row("Entries expired", "-", count(usage.expirations()));
  }

  static String count(long count) {
    return format("%,d", count);
  }

  static String megabytes(long bytes) {
    return format("%.2f MB", bytes / (1024.0 * 1024.0));
  }

  private static String seconds(Outcome outcome) {
    return format("%.1f s", outcome.time().toMillis() / 1000.0);
  }

  private static String row(String label, String uncached, String cached) {
    return String.format("%-18s%12s%14s%n", label, uncached, cached);
  }

  private static String format(String pattern, Number number) {
    return String.format(Locale.ROOT, pattern, number);
  }
}
