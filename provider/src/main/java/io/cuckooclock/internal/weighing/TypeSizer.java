package io.cuckooclock.internal.weighing;

/** Weighs the instances of one class. */
@FunctionalInterface
interface TypeSizer {
  /** Charges the walk for what the object alone holds, and adds the objects that it refers to. */
  void weigh(Object object, SizeWalk walk);
}
