package io.cuckooclock.demo;

import io.cuckooclock.demo.library.Library;
import java.util.SplittableRandom;

/** A stream of requests, the same on every run: 93% look-ups, 5% browsing and 2% loans. */
final class Visitors {
  private final SplittableRandom random = new SplittableRandom(2);
  private final Catalogue catalogue;

  Visitors(Catalogue catalogue) {
    this.catalogue = catalogue;
  }

  /** Makes the next request, and returns the library's answer. */
  Object ask(Library library) {
    int kind = random.nextInt(100);
    if (kind < 93) {
      return library.lookUp(pickBook());
    }
    if (kind < 98) {
      return library.browseAuthors(Catalogue.initial(random));
    }
    return library.scanAtDesk(pickBook());
  }

  /** Follows Zipf's law: book n is asked for about 1/n as often as the first. */
  private long pickBook() {
    return (long) Math.pow(catalogue.books(), random.nextDouble());
  }
}
