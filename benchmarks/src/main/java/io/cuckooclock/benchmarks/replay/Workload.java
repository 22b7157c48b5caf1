package io.cuckooclock.benchmarks.replay;

import java.util.Locale;

/** The built-in traces, each of 200,000 requests from a fixed seed. */
public enum Workload {
  /** Loans over four terms: 60% from the term's 200 books, 25% from 1,000 favourites, 15% any. */
  LIBRARY,
  /** Steady popularity over 50,000 keys, falling with rank to the power of 0.9. */
  ZIPF,
  /** A cycle over 5,000 keys, on which recency is the worst guide. */
  LOOP,
  /** Zipf requests that alternate, in stretches of 10,000, with keys that never return. */
  SCAN,
  /** A feed: every fourth request is for a new key, and the rest favour the newest. */
  RECENT;

  private static final int REQUESTS = 200_000;
  private static final int SEED = 20_260_731;
  private static final int TERMS = 4;
  private static final int ZIPF_KEYS = 50_000;
  private static final double ZIPF_EXPONENT = 0.9;

  public Trace generate() {
    return generate(REQUESTS);
  }

  /** Generates no more than the first so many requests. */
  Trace generate(int requests) {
    var random = new Mulberry32(SEED);
    var trace = new Trace.Builder(toString());
    for (int request = 0; request < Math.min(requests, REQUESTS); request++) {
      trace.add(key(request, random), Trace.NO_SIZE, request + 1);
    }
    return trace.build();
  }

  private int key(int request, Mulberry32 random) {
    return switch (this) {
      case LIBRARY -> book(request / (REQUESTS / TERMS), random);
      case ZIPF -> zipf(random);
      case LOOP -> request % 5_000;
      case SCAN -> request / 10_000 % 2 == 0 ? zipf(random) : -request;
      case RECENT -> request / 4 - (request % 4 == 0 ? 0 : exponential(1_000, random));
    };
  }

  private static int book(int term, Mulberry32 random) {
    double kind = random.next();
    if (kind < 0.6) {
      return 200 * term + random.below(200);
    }
    return kind < 0.85 ? 1_000 + random.below(1_000) : random.below(20_000);
  }

  /** Inverts the continuous distribution, which is close to the discrete one. */
  private static int zipf(Mulberry32 random) {
    double power = 1 - ZIPF_EXPONENT;
    double total = StrictMath.pow(ZIPF_KEYS + 1, power) - 1;
    return (int) StrictMath.pow(1 + random.next() * total, 1 / power);
  }

  private static int exponential(int mean, Mulberry32 random) {
    return (int) (-mean * StrictMath.log(1 - random.next()));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
