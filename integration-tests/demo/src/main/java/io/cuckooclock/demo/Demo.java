package io.cuckooclock.demo;

import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Run it from the root of the project with {@code mvn -q -Pdemo -pl :cuckooclock-demo -am verify}.
 */
public final class Demo {
  static final Catalogue CATALOGUE = new Catalogue(20_000);
  private static final int REQUESTS = 100_000;

  private Demo() {}

  public static void main(String[] args) {
    Logger.getLogger("").setLevel(Level.SEVERE);
    System.out.printf(
        "A library of %s books (%s of text) serves %s requests, most for popular books.%n%n",
        Report.count(CATALOGUE.books()),
        Report.megabytes(CATALOGUE.textBytes()),
        Report.count(REQUESTS));

    // Otherwise whichever ran first would pay for compiling Hibernate and H2.
    var warmUp = new Trial(new Catalogue(2_000), 10_000);
    show("Warming up", warmUp::withCache);

    var trial = new Trial(CATALOGUE, REQUESTS);
    Outcome uncached = show("No cache", trial::withoutCache);
    Outcome cached = show("CuckooClock", trial::withCache);
    if (cached.answers() != uncached.answers()) {
      throw new IllegalStateException("The cache changed an answer");
    }
    System.out.printf("%n%s%nBoth gave the same answers.%n", Report.table(uncached, cached));
  }

  private static Outcome show(String label, Function<Runnable, Outcome> run) {
    System.out.printf("%-12s", label);
    Outcome outcome = run.apply(() -> System.out.print('.'));
    System.out.println();
    return outcome;
  }
}
