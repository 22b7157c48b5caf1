package io.cuckooclock.cluster;

import static io.cuckooclock.support.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cuckooclock.support.Server;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.cache.CacheException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectingTest extends ServerTest {
  private static final String STORE_PASSWORD = "changeit";

  @Test
  void connectsWithAPassword() throws IOException {
    Server server = server("requirepass \"s3cr@t/#+\"");
    assertConnects("redis://:s3cr%40t%2F%23+@" + server.address());
  }

  @Test
  void connectsAsAUserWhoMayOnlyUseTheChannel() throws IOException {
    Server server =
        server(
            "user default off",
            "user shop on >s3cret resetchannels &cuckooclock +subscribe +publish");
    assertConnects("valkey://shop:s3cret@" + server.address());
    assertConnects("valkey://shop:s3cret@" + server.address() + "/3");
  }

  @Test
  void aTimeoutWithoutAUnitIsInMillisecondsAndWarnedOfIfShort() throws IOException {
    Server server = server();
    assertConnects(server.uri() + "?timeout=10000");
    assertThat(log).noneMatch(line -> line.contains("timeout"));

    node(server.uri() + "?timeout=10");

    assertThat(log).anyMatch(line -> line.contains("is only 10ms") && line.contains("timeout=10s"));
  }

  @ParameterizedTest
  @CsvSource({
    "shop:hunter2@, rejects the user name or password",
    "'', requires a password",
    "mute:hunter2@, needs the ACL rules",
    "deaf:hunter2@, needs the ACL rules"
  })
  void refusedCredentialsAreExplainedAndNeverShown(String credentials, String advice)
      throws Exception {
    Server server =
        server(
            "requirepass other",
            "user shop on >s3cret allchannels +@all",
            "user mute on >hunter2 allchannels +subscribe",
            "user deaf on >hunter2 resetchannels +@all");
    Node node = node("redis://" + credentials + server.address(), "cache.*.management=true");

    node.cache.put("tea", "3");

    assertThat(node.cache.get("tea")).isNull();
    eventually(() -> assertThat(log).anyMatch(line -> line.contains(advice)));
    assertThat(log).noneMatch(line -> line.contains("hunter2"));
    assertThat(jmx()).contains("OUT_OF_STEP").doesNotContain("hunter2");
  }

  @Test
  void aBadUriFailsTheStartWithoutShowingItsPassword() {
    assertThatThrownBy(() -> node("redis://:hunter2^@" + Server.HOST + ":1"))
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("cuckooclock.invalidation.uri is not valid")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void connectsOverTlsOnlyToAServerThatItTrusts() throws Exception {
    Path store = selfSignedCertificate();
    String uri = tlsServer("tls-auth-clients no");

    try (Node wary = node(uri)) {
      eventually(() -> assertThat(log).anyMatch(line -> line.contains("is not trusted")));
      assertThat(wary.isInStep()).isFalse();
    }

    use("trustStore", store);
    assertConnects(uri);
  }

  @Test
  void showsTheCertificateInTheJvmsKeyStoreToAServerThatAsksForOne() throws Exception {
    Path store = selfSignedCertificate();
    String uri = tlsServer("tls-ca-cert-file " + directory.resolve("certificate.pem"));
    use("trustStore", store);

    Node node = node(uri);
    eventually(() -> assertThat(log).anyMatch(line -> line.contains("client certificate")));
    use("keyStore", directory.resolve("absent.p12"));
    eventually(() -> assertThat(log).anyMatch(line -> line.contains("cannot read the key store")));
    assertThat(node.isInStep()).isFalse();

    use("keyStore", store);
    node.assertInvalidates(node(uri));
    assertThat(log).noneMatch(line -> line.contains(STORE_PASSWORD));
  }

  @Test
  void followsASentinelFailoverPastASentinelThatIsDeaf() throws IOException {
    Server primary = server("requirepass s3cret", "repl-diskless-sync-delay 0");
    Server replica =
        server(
            "requirepass s3cret",
            "masterauth s3cret",
            "replicaof " + Server.HOST + " " + primary.port());
    eventually(() -> assertThat(replica.log()).contains("Finished with success"));
    Server sentinel =
        own(
            Server.startSentinel(
                directory,
                "requirepass w4tch",
                "sentinel monitor shop " + Server.HOST + " " + primary.port() + " 1",
                "sentinel auth-pass shop s3cret",
                "sentinel down-after-milliseconds shop 1000",
                "sentinel failover-timeout shop 3000"));
    eventually(() -> assertThat(sentinel.log()).contains("+slave"));
    Proxy deaf = own(new Proxy(sentinel));
    String uri =
        "redis-sentinel://:s3cret@%s,%s?sentinelPassword=w4tch&timeout=3s#shop"
            .formatted(deaf.address(), sentinel.address());
    Node writer = node(uri);
    Node reader = node(uri);
    writer.assertInvalidates(reader);
    reader.warm("tea", "3");

    deaf.set(Proxy.State.BLACK_HOLE);
    primary.kill();
    writer.cache.put("tea", "4");

    eventually(() -> assertThat(sentinel.log()).contains("+switch-master"));
    writer.assertInvalidates(reader);
    assertThat(reader.cache.get("tea")).isNull();
    assertThat(log).noneMatch(line -> line.contains("s3cret") || line.contains("w4tch"));
  }

  @Test
  void closingLeavesNoThreadAndNoWarning() throws IOException {
    Node node = node(server().uri(), PATIENT);
    assertThat(threadNames()).anyMatch(name -> name.contains("lettuce"));

    node.close();

    eventually(() -> assertThat(threadNames()).noneMatch(name -> name.startsWith("cuckooclock")));
    assertThat(log).noneMatch(line -> line.contains("WARNING"));
  }

  private String tlsServer(String clients) throws IOException {
    int port = Server.freePort();
    server(
        "tls-port " + port,
        "tls-cert-file " + directory.resolve("certificate.pem"),
        "tls-key-file " + directory.resolve("key.pem"),
        clients);
    return "rediss://" + Server.HOST + ":" + port;
  }

  /** Sets one of the JVM's stores until the test ends. */
  private void use(String kind, Path store) {
    String property = "javax.net.ssl." + kind;
    System.setProperty(property + "Password", STORE_PASSWORD);
    System.setProperty(property, store.toString());
    own(() -> System.clearProperty(property));
    own(() -> System.clearProperty(property + "Password"));
  }

  private void assertConnects(String uri) {
    node(uri, PATIENT).assertInvalidates(node(uri, PATIENT));
  }

  private static List<String> threadNames() {
    return Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList();
  }

  /** The names and values of all the provider's MBeans. */
  private static String jmx() throws Exception {
    MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
    List<Object> shown = new ArrayList<>();
    for (String domain : List.of("io.cuckooclock", "javax.cache")) {
      for (ObjectName name : beans.queryNames(new ObjectName(domain + ":*"), null)) {
        shown.add(name);
        for (MBeanAttributeInfo attribute : beans.getMBeanInfo(name).getAttributes()) {
          shown.add(beans.getAttribute(name, attribute.getName()));
        }
      }
    }
    return shown.toString();
  }

  /** Writes the server's key and certificate, and returns a store that holds both. */
  private Path selfSignedCertificate() throws Exception {
    Path store = directory.resolve("store.p12");
    List<String> keytool = new ArrayList<>();
    keytool.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    keytool.addAll(List.of("-genkeypair", "-alias", "server", "-keyalg", "EC"));
    keytool.addAll(List.of("-dname", "CN=server", "-ext", "san=ip:" + Server.HOST));
    keytool.addAll(List.of("-keystore", store.toString(), "-storepass", STORE_PASSWORD));
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();

    KeyStore keys = KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray());
    writePem("certificate.pem", "CERTIFICATE", keys.getCertificate("server").getEncoded());
    writePem(
        "key.pem", "PRIVATE KEY", keys.getKey("server", STORE_PASSWORD.toCharArray()).getEncoded());
    return store;
  }

  private void writePem(String file, String label, byte[] content) throws IOException {
    Files.write(
        directory.resolve(file),
        List.of(
            "-----BEGIN " + label + "-----",
            Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content),
            "-----END " + label + "-----"));
  }
}
