package io.cuckooclock.benchmarks.timers;

import io.cuckooclock.benchmarks.timers.Timers.Sizing;

/** The contestants. The rivals are sized for the job, which a cache could not know in advance. */
enum TimerDesign {
  HIERARCHICAL("CuckooClock"),
  UNORDERED_LIST("Unordered list"),
  ORDERED_LIST("Ordered list"),
  HEAP("Heap"),
  SIMPLE_WHEEL("Simple wheel"),
  HASHED_ORDERED("Hashed, ordered"),
  HASHED_ROUNDS("Hashed, rounds"),
  AGRONA("Agrona");

  final String title;

  TimerDesign(String title) {
    this.title = title;
  }

  Timers create(Sizing sizing) {
    int timers = sizing.timers();
    int hashedSlots = Math.min(timers, sizing.longestDelay());
    return switch (this) {
      case HIERARCHICAL -> new HierarchicalWheel(timers, sizing.tickNanos());
      case UNORDERED_LIST -> new CountdownWheel(timers, 1);
      case ORDERED_LIST -> new SortedWheel(timers, 1);
      case HEAP -> new Heap(timers);
      case SIMPLE_WHEEL -> new SimpleWheel(timers, sizing.longestDelay());
      case HASHED_ORDERED -> new SortedWheel(timers, hashedSlots);
      case HASHED_ROUNDS -> new CountdownWheel(timers, hashedSlots);
      case AGRONA -> new AgronaWheel(timers);
    };
  }
}
