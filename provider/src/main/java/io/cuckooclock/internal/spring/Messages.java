package io.cuckooclock.internal.spring;

import io.cuckooclock.internal.settings.Text;

/** Lets the starter word its log lines as the provider does. */
public final class Messages {
  private Messages() {}

  /** As {@link Text#quote}. */
  public static String quote(String text) {
    return Text.quote(text);
  }
}
