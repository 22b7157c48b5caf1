package io.cuckooclock.corpus;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * One kind of value that applications cache.
 *
 * @param maker makes a new value from a number; equal numbers give values that behave alike
 * @param use calls the value as an application would, and returns what it saw
 * @param change alters what {@code use} sees; null if the value cannot change
 */
record Sample<T>(
    String name, Outcome outcome, IntFunction<T> maker, Function<T, ?> use, Consumer<T> change) {

  enum Outcome {
    /** A hit is a copy, or at least behaves like one. */
    COPIED,
    /** A hit is the very object that was put, and allocates nothing. */
    KEPT,
    /** A hit has the interfaces and contents of the view, but not its class. */
    STAND_IN,
    /** The put warns that hits do not share the value's state. */
    WARNS,
    /** The put throws. */
    FAILS
  }

  static <T> Sample<T> kept(String name, IntFunction<T> maker) {
    return kept(name, maker, String::valueOf);
  }

  static <T> Sample<T> kept(String name, IntFunction<T> maker, Function<T, ?> use) {
    return new Sample<>(name, Outcome.KEPT, maker, use, null);
  }

  /** A value that its users cannot change, though its fields do not show that. */
  static <T> Sample<T> fixed(String name, IntFunction<T> maker) {
    return fixed(name, maker, String::valueOf);
  }

  static <T> Sample<T> fixed(String name, IntFunction<T> maker, Function<T, ?> use) {
    return new Sample<>(name, Outcome.COPIED, maker, use, null);
  }

  static <T> Sample<T> mutable(String name, IntFunction<T> maker, Consumer<T> change) {
    return mutable(name, maker, String::valueOf, change);
  }

  static <T> Sample<T> mutable(
      String name, IntFunction<T> maker, Function<T, ?> use, Consumer<T> change) {
    return new Sample<>(name, Outcome.COPIED, maker, use, change);
  }

  Sample<T> that(Outcome other) {
    return new Sample<>(name, other, maker, use, change);
  }

  String observe(T value) {
    return String.valueOf(use.apply(value));
  }

  @Override
  public String toString() {
    return name;
  }
}
