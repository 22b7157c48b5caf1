package io.cuckooclock.internal.settings;

import java.time.Duration;

/**
 * How a manager reaches the other nodes.
 *
 * @param uri the server's address, which may hold a password: show it only through {@link
 *     Text#quote}
 */
public record InvalidationSettings(
    String uri,
    String channel,
    Duration maxStaleness,
    Duration maxStalenessInFailure,
    Duration forgetAfter) {

  @Override
  public String toString() {
    return "channel " + Text.quote(channel) + " at " + Text.quote(uri);
  }
}
