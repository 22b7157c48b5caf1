package io.cuckooclock.valkey.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.RedisURI;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A server's URI, and the passwords in it that no message may show. The parsers of the JDK and of
 * Lettuce quote their input when they fail, so their exceptions are never passed on.
 */
final class ServerAddress {
  private static final Set<String> SCHEMES =
      Set.of("redis", "rediss", "redis-sentinel", "rediss-sentinel");

  /** Lettuce's own default, a minute, would keep a node from caching for too long. */
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private static final int MAX_PORT = 65_535;
  private static final Pattern ONE_HOST =
      Pattern.compile("([\\w.-]+|\\[[\\w:.%]+])(?::(\\d{1,5}))?");
  private static final Pattern ECHOED_ARGUMENTS = Pattern.compile("(?s), with args beginning.*");
  private static final Pattern CERTIFICATE_REFUSED =
      Pattern.compile("fatal alert: (certificate_\\w+|bad_certificate|unknown_ca)");

  private final RedisURI uri;
  private final List<String> passwords = new ArrayList<>();

  private ServerAddress(URI written) {
    String authority = written.getAuthority() == null ? "" : written.getAuthority();
    int at = authority.lastIndexOf('@');
    boolean sentinel = written.getScheme().endsWith("-sentinel");
    String hosts = authority.substring(at + 1);
    for (String host : sentinel ? hosts.split(",", -1) : new String[] {hosts}) {
      Matcher parts = ONE_HOST.matcher(host);
      if (!parts.matches()
          || (parts.group(2) != null && Integer.parseInt(parts.group(2)) > MAX_PORT)) {
        throw invalid("it lacks a host, or has a bad port");
      }
    }
    if (String.valueOf(written.getRawFragment()).contains("@")
        || String.valueOf(written.getRawQuery()).contains("@")
        || written.getRawPath().contains("@")) {
      throw invalid("an @ follows a /, ? or #");
    }
    try {
      uri = RedisURI.create(written);
      Matcher host = ONE_HOST.matcher(hosts);
      // To the JDK a name such as my_valkey is no host, and Lettuce then takes the port for a part.
      if (!sentinel && written.getHost() == null && host.matches() && host.group(2) != null) {
        uri.setHost(host.group(1));
        uri.setPort(Integer.parseInt(host.group(2)));
      }
    } catch (RuntimeException e) {
      throw invalid(
          sentinel
              ? "it lacks #MASTER, or has a bad database or option"
              : "it has a bad database or option");
    }
    if (at >= 0) {
      String userInfo = authority.substring(0, at);
      passwords.add(userInfo.substring(userInfo.indexOf(':') + 1));
    }
    if (option(written, "timeout") == null) {
      uri.setTimeout(TIMEOUT);
    } else if (uri.getTimeout().toSeconds() < 1) {
      System.getLogger("io.cuckooclock")
          .log(
              System.Logger.Level.WARNING,
              "The timeout in cuckooclock.invalidation.uri is only "
                  + uri.getTimeout().toMillis()
                  + "ms, which may be too short to connect. A number without a unit counts"
                  + " milliseconds; write seconds as in ?timeout=10s.");
    }
    // Channels belong to no database, and choosing one would take the permission +select.
    uri.setDatabase(0);
    configureSentinels(written);
  }

  /**
   * Returns nothing if the scheme is not one of Valkey's or Redis's.
   *
   * @throws IllegalArgumentException if it is, but the rest is not valid
   */
  static Optional<ServerAddress> parse(String text) {
    int colon = Math.max(0, text.indexOf("://"));
    String scheme = text.substring(0, colon).toLowerCase(Locale.ROOT).replace("valkey", "redis");
    if (!SCHEMES.contains(scheme)) {
      return Optional.empty();
    }
    try {
      return Optional.of(new ServerAddress(new URI(scheme + text.substring(colon))));
    } catch (URISyntaxException e) {
      throw invalid(e.getReason().toLowerCase(Locale.ROOT));
    }
  }

  RedisURI uri() {
    return uri;
  }

  /** Says why a connection failed, and what to do about it where that is known. */
  String explain(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String reason = cause.getMessage() == null ? cause.toString() : cause.getMessage();
    String advice = adviceFor(reason);
    // A server cuts the arguments short, and a password without its end would not be found.
    reason = ECHOED_ARGUMENTS.matcher(reason).replaceFirst("");
    for (String password : passwords) {
      reason = password.isEmpty() ? reason : reason.replace(password, "***");
    }
    return advice.isEmpty() ? reason : advice + " (" + reason + ")";
  }

  private static String adviceFor(String reason) {
    if (reason.startsWith("WRONGPASS") || reason.startsWith("ERR invalid password")) {
      return "the server rejects the user name or password in the URI";
    } else if (reason.startsWith("NOAUTH")) {
      return "the server requires a password, as in redis://:PASSWORD@host:6379";
    } else if (reason.startsWith("NOPERM")) {
      return "the user needs the ACL rules +subscribe +publish and &CHANNEL";
    } else if (reason.contains("certification path")) {
      return "the server's certificate is not trusted; see the property javax.net.ssl.trustStore";
    } else if (CERTIFICATE_REFUSED.matcher(reason).find()) {
      return "the server wants a client certificate that it trusts; see the property"
          + " javax.net.ssl.keyStore";
    }
    return "";
  }

  /** Lettuce's URI has no place for the sentinels' own credentials. */
  private void configureSentinels(URI written) {
    String password = option(written, "sentinelPassword");
    if (password != null) {
      passwords.add(password);
    }
    for (RedisURI sentinel : uri.getSentinels()) {
      // A sentinel that is frozen must leave time to ask the others.
      sentinel.setTimeout(uri.getTimeout().dividedBy(uri.getSentinels().size() + 1L));
      if (password != null) {
        String user = option(written, "sentinelUsername");
        RedisURI.Builder credentials = RedisURI.builder(sentinel);
        sentinel.applyAuthentication(
            user == null
                ? credentials.withPassword(password.toCharArray()).build()
                : credentials.withAuthentication(user, password.toCharArray()).build());
      }
    }
  }

  private static @Nullable String option(URI written, String name) {
    String query = written.getRawQuery() == null ? "" : written.getRawQuery();
    for (String option : query.split("&", -1)) {
      if (option.regionMatches(true, 0, name + "=", 0, name.length() + 1)) {
        return URLDecoder.decode(option.substring(name.length() + 1).replace("+", "%2B"), UTF_8);
      }
    }
    return null;
  }

  private static IllegalArgumentException invalid(String problem) {
    return new IllegalArgumentException(
        problem
            + "; write redis://USER:PASSWORD@HOST:PORT or redis-sentinel://HOST:PORT,HOST:PORT#MASTER,"
            + " and percent-encode what is no letter or digit in a password (%40 for @)");
  }
}
