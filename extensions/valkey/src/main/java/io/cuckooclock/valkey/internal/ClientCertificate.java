package io.cuckooclock.valkey.internal;

import io.lettuce.core.SslOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;

/** Offers the JVM's key store to a server. Netty follows the JVM's trust store, but not this. */
final class ClientCertificate {
  private static final String PROPERTY = "javax.net.ssl.keyStore";

  /** The file name of a store that has none, such as a hardware token. */
  private static final String NO_FILE = "NONE";

  private ClientCertificate() {}

  /** Reads the store anew, as its certificate may have been renewed. */
  static SslOptions sslOptions() throws IOException {
    String file = System.getProperty(PROPERTY, "");
    if (file.isEmpty()) {
      return SslOptions.create();
    }
    String type = System.getProperty(PROPERTY + "Type", KeyStore.getDefaultType());
    String provider = System.getProperty(PROPERTY + "Provider", "");
    String secret = System.getProperty(PROPERTY + "Password", "");
    char[] password = secret.isEmpty() ? null : secret.toCharArray();
    try (InputStream in = file.equals(NO_FILE) ? null : Files.newInputStream(Path.of(file))) {
      KeyStore store =
          provider.isEmpty() ? KeyStore.getInstance(type) : KeyStore.getInstance(type, provider);
      store.load(in, password);
      var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, password);
      return SslOptions.builder().keyManager(keys).build();
    } catch (IOException | GeneralSecurityException e) {
      throw new IOException(
          "cannot read the key store; check the properties %s and %sPassword (%s)"
              .formatted(PROPERTY, PROPERTY, e));
    }
  }
}
