package io.cuckooclock.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cuckooclock.internal.budget.Limit;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** A manager's settings file: finding it, and fetching its bytes from this machine alone. */
final class SettingsFile {
  static final String DEFAULT_NAME = "cuckooclock.properties";
  static final int MAX_BYTES = 1 << 20;
  static final String WHAT_IS_READ =
      "CuckooClock reads a properties file with lines such as \"cuckooclock.budget = 64MB\", or an"
          + " Ehcache 3 file: point the URI at one, or leave the URI out";
  private static final List<String> PROVIDERS_SUFFIXES =
      List.of(".xml", ".conf", ".yaml", ".yml", ".json");

  private final URL url;
  private final Source source;

  /** One file has one location however it was reached, so that its managers share a budget. */
  private SettingsFile(URL url, String location) {
    this.url = url;
    this.source = Source.file(location);
  }

  /** Returns null if the URI only names a manager, and the class path has no settings. */
  static @Nullable SettingsFile locate(URI uri, ClassLoader loader) {
    String scheme = uri.getScheme() == null ? "" : uri.getScheme().toLowerCase(Locale.ROOT);
    String path = uri.isOpaque() ? uri.getSchemeSpecificPart() : uri.getPath();
    boolean local = scheme.equals("file") || scheme.equals("jar") || scheme.equals("classpath");
    try {
      if (!local && !hasSuffix(path, ".properties") && !isProvidersFile(uri, path, loader)) {
        return onClassPath(loader);
      }
      if (scheme.equals("classpath") || scheme.isEmpty()) {
        return named(
            uri.getAuthority() == null ? path : uri.getAuthority() + path,
            scheme.isEmpty(),
            loader);
      }
      requireLocal(uri);
      return scheme.equals("file") ? at(new File(path)) : at(uri.toURL());
    } catch (IOException | IllegalArgumentException e) {
      throw unreadable(Text.quote(uri.toString()), e);
    }
  }

  static @Nullable SettingsFile onClassPath(ClassLoader loader) {
    URL found = loader.getResource(DEFAULT_NAME);
    try {
      return found == null ? null : at(found);
    } catch (IOException | IllegalArgumentException e) {
      throw unreadable(Text.quote(DEFAULT_NAME), e);
    }
  }

  /** Fills the table from a file of any kind, which its content tells. */
  static void read(byte[] content, Source source, SettingsTable table, ClassLoader loader) {
    String text = PropertiesText.decode(content);
    if (Text.trim(text).startsWith("<")) {
      table.layOver(EhcacheFile.read(content, source, loader));
    } else if (hasSuffix(source.identity(), ".xml") && Text.trim(text).isEmpty()) {
      throw new CacheException(source.label() + " is empty. " + WHAT_IS_READ);
    } else if (hasSuffix(source.identity(), ".properties")
        || text.toLowerCase(Locale.ROOT).contains(Key.PREFIX)) {
      PropertiesText.read(content, source, table::add);
    } else {
      PropertiesText.read(
          content,
          source,
          first -> {
            throw first.error(
                "no key starts with \"cuckooclock.\", so this is perhaps another provider's configuration. "
                    + WHAT_IS_READ);
          });
    }
  }

  private static boolean hasSuffix(String path, String suffix) {
    return path.toLowerCase(Locale.ROOT).endsWith(suffix);
  }

  /**
   * A bare {@code ehcache.xml} that exists, or one behind a server's own scheme, is no mere name.
   */
  private static boolean isProvidersFile(URI uri, String path, ClassLoader loader) {
    if (PROVIDERS_SUFFIXES.stream().noneMatch(suffix -> hasSuffix(path, suffix))) {
      return false;
    }
    if (!uri.isAbsolute()) {
      return resource(path, loader) != null || new File(path).isFile();
    }
    try {
      return uri.toURL() != null;
    } catch (MalformedURLException noHandler) {
      return false;
    }
  }

  private static @Nullable URL resource(String name, ClassLoader loader) {
    return loader.getResource(name.startsWith("/") ? name.substring(1) : name);
  }

  private static SettingsFile named(String name, boolean orOnDisk, ClassLoader loader)
      throws IOException {
    URL found = resource(name, loader);
    if (found != null) {
      return at(found);
    }
    if (orOnDisk && new File(name).exists()) {
      return at(new File(name));
    }
    throw new CacheException(
        "the settings file "
            + Text.quote(name)
            + " is not on the class path"
            + (orOnDisk ? " or on disk" : "")
            + "; create it, or correct the manager's URI");
  }

  private static SettingsFile at(URL url) throws IOException {
    if (url.getProtocol().equals("file") && url.getHost().isEmpty()) {
      // Not through a URI, as some class loaders leave spaces and brackets in theirs unescaped.
      return at(new File(URLDecoder.decode(url.getPath().replace("+", "%2B"), UTF_8)));
    }
    // A fragment tells managers apart, not files.
    return new SettingsFile(url, url.toString().split("#", 2)[0].replace("file:///", "file:/"));
  }

  private static SettingsFile at(File file) throws IOException {
    if (file.isDirectory()) {
      throw new IOException("it is a directory");
    }
    File canonical = file.getCanonicalFile();
    return new SettingsFile(canonical.toURI().toURL(), canonical.getPath());
  }

  /** Looks at nested schemes too. The JDK would fetch {@code file://host/} by FTP. */
  private static void requireLocal(URI uri) {
    Matcher remote =
        Pattern.compile("(?i)(?:^|:)(?:(?:https?|s?ftps?|mailto):|file://(?!/|localhost/))")
            .matcher(uri.toString());
    if (remote.find()) {
      throw new CacheException(
          "the settings file "
              + Text.quote(uri.toString())
              + " is on another host, and nothing is fetched from a"
              + " network; use a local file, as in file:/etc/cuckooclock.properties or classpath:cuckooclock.properties");
    }
  }

  Source source() {
    return source;
  }

  byte[] content() {
    byte[] content;
    try {
      URLConnection connection = url.openConnection();
      // A cached connection would keep its jar open, and serve old content after a redeployment.
      connection.setUseCaches(false);
      try (InputStream in = connection.getInputStream()) {
        content = in.readNBytes(MAX_BYTES + 1);
      }
    } catch (IOException | RuntimeException e) {
      throw unreadable(source.label(), e);
    }
    if (content.length > MAX_BYTES) {
      throw new CacheException(
          source.label()
              + " is larger than "
              + Limit.describeBytes(MAX_BYTES)
              + "; check that it is the settings file, or use patterns to shorten it");
    }
    return content;
  }

  private static CacheException unreadable(String label, Exception cause) {
    return new CacheException(
        "cannot read the settings file "
            + label
            + ": "
            + Text.quote(String.valueOf(cause.getMessage()))
            + "; create it, or correct the manager's URI",
        cause);
  }
}
