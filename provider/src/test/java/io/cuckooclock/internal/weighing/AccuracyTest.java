package io.cuckooclock.internal.weighing;

import static io.cuckooclock.internal.objects.Samples.sample;
import static io.cuckooclock.internal.objects.Samples.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cuckooclock.internal.copying.GraphCopier;
import io.cuckooclock.internal.objects.Descriptions;
import io.cuckooclock.internal.objects.Jol;
import io.cuckooclock.internal.objects.Samples;
import io.cuckooclock.internal.objects.Samples.Sample;
import java.io.ByteArrayInputStream;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.cert.CertificateFactory;
import java.security.spec.RSAPublicKeySpec;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The weigher against JOL. {@code .ci/layouts} runs it under each object layout. */
@SuppressWarnings({"UnusedVariable", "ArrayRecordComponent"}) // fields are here to take room
class AccuracyTest {
  private static final GraphWeigher WEIGHER = new GraphWeigher(Descriptions.standard());
  private static final GraphCopier COPIER = new GraphCopier(Descriptions.standard());

  /** Self-signed, for example.org. */
  private static final String CERTIFICATE =
      """
      MIIBwDCCAWWgAwIBAgIUHcaF0CAZ9RBdKpE3ehch4jzb/KQwCgYIKoZIzj0EAwIwNTELMAkGA1UEBhMCQ0gxEDAO
      BgNVBAoMB0V4YW1wbGUxFDASBgNVBAMMC2V4YW1wbGUub3JnMB4XDTI2MTIyNTE0MzAxMVoXDTI3MDEyNDE0MzAx
      MVowNTELMAkGA1UEBhMCQ0gxEDAOBgNVBAoMB0V4YW1wbGUxFDASBgNVBAMMC2V4YW1wbGUub3JnMFkwEwYHKoZI
      zj0CAQYIKoZIzj0DAQcDQgAEfsqzUaePcNnjv29Pr/Vgk75ZcSXPaUAhaEOv/yawUano2u1zjEWL/5Da1PRo8hJz
      tE1oaLn9kR7l5azub3P6aaNTMFEwHQYDVR0OBBYEFDClbQXPTCI1tNCbPL6pGu8NdTvVMB8GA1UdIwQYMBaAFDCl
      bQXPTCI1tNCbPL6pGu8NdTvVMA8GA1UdEwEB/wQFMAMBAf8wCgYIKoZIzj0EAwIDSQAwRgIhAOjsJ71rD3uXnX+T
      onxEJJIW7VHoTI7NKHh8QPH8G08pAiEAsMUwefNXV2qQjhwcC/t4rT3lFV3xNKzm1ZjSL6ElJr8=
      """;

  record Author(String name, int born, boolean living) {}

  record Book(long id, Author author, DayOfWeek published, double[] prices) {}

  static class Small {
    byte first;
  }

  static class Wide extends Small {
    long second;
  }

  static class Mixed extends Wide {
    short third;
    Object fourth = text(4);
    char fifth;
  }

  static class Gapped extends Mixed {
    boolean sixth;
    double seventh;
    transient int[] eighth = new int[3];
  }

  static class Link {
    Link next;
    Link previous;
    Object payload;
  }

  static Stream<Sample> exact() {
    Stream<Sample> strings =
        IntStream.of(1, 2, 3, 4, 5, 8, 9, 32, 33, 1_000)
            .boxed()
            .flatMap(
                length ->
                    Stream.of("a", "é", "Ω", "😀")
                        .map(unit -> sample(() -> new String(unit.repeat(length).toCharArray()))));
    Stream<Sample> arrays =
        Stream.of(
                boolean.class,
                byte.class,
                char.class,
                short.class,
                int.class,
                float.class,
                long.class,
                double.class,
                Object.class,
                String[].class)
            .flatMap(
                type ->
                    IntStream.of(0, 1, 2, 3, 4, 5, 9, 1_001)
                        .mapToObj(length -> sample(() -> Array.newInstance(type, length))));
    Stream<Sample> others =
        Stream.<Supplier<Object>>of(
                () -> 1_000L,
                () -> 1_000,
                () -> (short) 1_000,
                () -> 'Ω',
                () -> 1.5,
                () -> 1.5f,
                () -> new Object[] {1L, 1, (short) 1, (byte) 1, 'a', true, -128L, 128L},
                Object::new,
                Small::new,
                Wide::new,
                Mixed::new,
                Gapped::new,
                () ->
                    new Book(1, new Author(text(1), 1900, false), DayOfWeek.MONDAY, new double[3]),
                () -> ring(1),
                () -> ring(5),
                () -> ring(500))
            .map(Samples::sample);
    return Stream.of(strings, arrays, others).flatMap(samples -> samples);
  }

  static Stream<Sample> modelled() {
    return Stream.of(
            Samples.values(), Samples.collections(1, 3, 12, 13, 50, 1_000), Samples.skipLists())
        .flatMap(samples -> samples);
  }

  @ParameterizedTest
  @MethodSource("exact")
  void stringsArraysAndOpenClassesAreExact(Sample sample) {
    Object value = sample.make();

    assertThat(weigh(value)).isEqualTo(Jol.own(value, sample.maker()));
  }

  @ParameterizedTest
  @MethodSource("modelled")
  void modelsAreWithinFivePercentAndLeaveNothingBehind(Sample sample) {
    Object value = sample.make();
    Object twin = sample.make();
    long before = Jol.own(value, () -> twin);

    assertThat(weigh(value)).isCloseTo(before, withinPercentage(5));
    assertThat(Jol.own(value, () -> twin)).isLessThanOrEqualTo(before);
  }

  /** What is stored by value is the copy, so its capacity has to match the model's too. */
  @ParameterizedTest
  @MethodSource("modelled")
  void copiesAreNeverUndercharged(Sample sample) {
    Object copy = COPIER.copy(sample.make());
    // These maps are serialized, and on JDK 17 that doubles a table which is just 3/4 full.
    boolean sizedByTheJdk = sample.name().matches(".*\\$(Synchronized(Map|Set)|Bounded) of 12");
    double floor = sizedByTheJdk ? 0.90 : 0.95;

    assertThat((double) weigh(copy))
        .isGreaterThanOrEqualTo(floor * Jol.own(copy, () -> COPIER.copy(sample.make())));
  }

  static Stream<Sample> estimated() {
    return Stream.<Supplier<Object>>of(
            () -> Pattern.compile(text(1) + "^[a-z0-9._-]+@(one|two)\\.\\d{2,4}$"),
            () -> Pattern.compile(text(1) + "(\\w+)\\s*=\\s*(\\d+)"),
            () -> FloatBuffer.allocate(500),
            () -> new ArrayList<>(texts(new HashMap<>()).entrySet()),
            () -> texts(new HashMap<>()).entrySet(),
            () -> texts(new TreeMap<>()).entrySet(),
            () -> Arrays.asList(texts(new HashMap<>()).values().toArray()).subList(0, 50))
        .map(Samples::sample);
  }

  private static Map<String, String> texts(Map<String, String> map) {
    for (int i = 0; i < 50; i++) {
      map.put(text(i), text(-i));
    }
    return map;
  }

  @ParameterizedTest
  @MethodSource("estimated")
  void patternsAndViewsAreEstimatedWithinAThird(Sample sample) {
    Object value = sample.make();

    assertThat(weigh(value)).isCloseTo(Jol.own(value, sample.maker()), withinPercentage(33));
  }

  @Test
  void aKeyIsEstimatedWithinAThird() throws GeneralSecurityException {
    Object key = publicKey(1);
    Object twin = publicKey(2);

    assertThat(weigh(key)).isCloseTo(Jol.own(key, () -> twin), withinPercentage(33));
  }

  private static Object publicKey(long seed) throws GeneralSecurityException {
    BigInteger modulus = new BigInteger(2048, new Random(seed)).setBit(2047).setBit(0);
    return KeyFactory.getInstance("RSA")
        .generatePublic(new RSAPublicKeySpec(modulus, BigInteger.valueOf(65_537)));
  }

  @Test
  void aCertificateIsEstimatedWithinAThird() throws GeneralSecurityException {
    Object certificate = certificate(1);
    Object twin = certificate(2);

    assertThat(weigh(certificate))
        .isCloseTo(Jol.own(certificate, () -> twin), withinPercentage(33));
  }

  /** The signatures differ, as the factory hands out one object for equal encodings. */
  private static Object certificate(int signatureEnd) throws GeneralSecurityException {
    byte[] encoding = Base64.getMimeDecoder().decode(CERTIFICATE);
    encoding[encoding.length - 1] = (byte) signatureEnd;
    return CertificateFactory.getInstance("X.509")
        .generateCertificate(new ByteArrayInputStream(encoding));
  }

  @Test
  void aPathIsChargedForItsName() {
    String name = "directory/".repeat(100);
    long nameAsTextAndBytes = weigh(name) + name.length();

    assertThat(weigh(Path.of(name)) - nameAsTextAndBytes).isBetween(0L, 150L);
  }

  @Test
  void anObjectInBothKeyAndValueCountsOnce() {
    String shared = text(1);
    Object[] value = {shared};

    assertThat(WEIGHER.weigh(shared, value, Long.MAX_VALUE))
        .isEqualTo(Jol.reachable((Object) value));
    assertThat(WEIGHER.weigh(shared, shared, Long.MAX_VALUE)).isEqualTo(Jol.reachable(shared));
    assertThat(WEIGHER.weigh(1_000L, shared, Long.MAX_VALUE))
        .isEqualTo(Jol.reachable(1_000L, shared));
  }

  @Test
  void aSubclassThatMustNotBeCalledIsStillChargedForItsNodes() {
    @SuppressWarnings("serial")
    class Guarded extends HashMap<Object, Object> {
      @Override
      public void forEach(BiConsumer<Object, Object> action) {
        throw new AssertionError();
      }
    }
    Supplier<Object> maker =
        () -> {
          Map<Object, Object> map = new Guarded();
          IntStream.range(0, 1_000).forEach(i -> map.put(text(i), true));
          return map;
        };
    Object value = maker.get();

    assertThat(weigh(value)).isCloseTo(Jol.own(value, maker), withinPercentage(5));
  }

  @Test
  void oneWideCharacterAtTheEndDoublesALongString() {
    String text = "a".repeat(1_000) + "Ω";

    assertThat(weigh(text)).isEqualTo(Jol.reachable(text));
  }

  @Test
  void aViewIsChargedForWhatItShows() {
    Map<String, String> map = new HashMap<>(Map.of("k", "v".repeat(10_000)));
    Collection<String> values = map.values();

    assertThat(weigh(values)).isCloseTo(Jol.reachable(values), withinPercentage(5));
  }

  private static long weigh(Object value) {
    return WEIGHER.weigh(true, value, Long.MAX_VALUE);
  }

  /** A doubly linked ring whose links all share one payload. */
  private static Link ring(int size) {
    Link first = new Link();
    first.payload = text(size);
    Link last = first;
    for (int i = 1; i < size; i++) {
      last.next = new Link();
      last.next.previous = last;
      last = last.next;
      last.payload = first.payload;
    }
    last.next = first;
    first.previous = last;
    return first;
  }
}
