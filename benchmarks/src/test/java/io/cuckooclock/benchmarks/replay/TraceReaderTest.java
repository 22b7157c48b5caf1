package io.cuckooclock.benchmarks.replay;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class TraceReaderTest {
  private static final String CLEAN = "a 10\nb 20\na 10\n";
  private static final List<String> REQUESTS = List.of("0:10", "1:20", "0:10");

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFFa 10\r\nb 20\r\na 10",
        "a\t10\rb\t20\ra\t10\r",
        "Key,Size\na,10,\n,,\nb, 20,\n\"a\",\"10\",\n\n",
        "# books\n  a ; 10 \n\n b;20\na;10\n",
        "\"x, \"\"y\"\"\" 10\n\"x, y\" 20\n\"x, \"\"y\"\"\" 10\n",
        "key,size\nWar and Peace,10.0\nWar and More , 20\nWar and Peace ,10\n",
        "War and Peace,10\nWar and More,20\nWar and Peace,10\n",
        "\"War, Peace\",10\nWar and More,20\n\"War, Peace\",10\n",
        "Book ID,Size (bytes)\na,10\nb,20\na,10\n",
        "url\tcontent_length\n/a?b=1,2;c\t10\n/a?b=1,3;c\t\t20\n/a?b=1,2;c\t10\n",
        "/a   10\n/a?b=1,2\t20\n\"/a\"  10\n",
        "sep=;\na;10,0\na,b;20,0\na;10,0\n",
        "a;b,10\na;c,20\na;b,10\n",
        "à 10\né 20\nà 10\n"
      })
  void readsTheFormsThatPeopleSave(String text) throws IOException {
    assertThat(read(text.getBytes(UTF_8))).isEqualTo(REQUESTS);
  }

  @Test
  void tellsCompressionAndEncodingFromTheContent() throws IOException {
    assertThat(read(compressed(false))).isEqualTo(REQUESTS);
    assertThat(read(compressed(true))).isEqualTo(REQUESTS);
    assertThat(read(("\uFEFF" + CLEAN).getBytes(UTF_16LE))).isEqualTo(REQUESTS);
  }

  @Test
  void aSizeIsOptional() throws IOException {
    assertThat(read("book_id\n7\n07\n7 5\n".getBytes(UTF_8))).containsExactly("0:1", "1:1", "0:5");
  }

  static List<Arguments> badTraces() {
    return List.of(
        arguments("a 1\r\n\r\nb large\r\n", "line 3: the size \"large\" is not a whole number"),
        arguments("a -1", "line 1: the size \"-1\""),
        arguments("a 1.000", "line 1: the size \"1.000\""),
        arguments("a 1,200", "line 1: the size \"1,200\""),
        arguments("a;1,200", "line 1: the size \"1,200\""),
        arguments("a,1,200", "line 1: expected a key"),
        arguments("key,size_kb\na,1", "line 1: the size \"size_kb\""),
        arguments("a 1.5", "line 1: the size \"1.5\""),
        arguments("a 2147483648", "line 1: the size \"2147483648\""),
        arguments("a\nWar and Peace", "line 2: expected a key and an optional size"),
        arguments(",5", "line 1: expected a key"),
        arguments("a\n\"b 5\nc\" 6", "line 2: the quotation mark"),
        arguments("PK\3\4", "line 1: this is not text"),
        arguments("a\n" + "b".repeat(TraceLines.MAX_LENGTH + 1), "line 2: longer than"),
        arguments("# nothing\n", "holds no requests"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("badTraces")
  void namesTheLineAndTheCause(String text, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(text.getBytes(UTF_8)))
        .withMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTruncatedArchiveIsAnErrorRatherThanAShortTrace(boolean xz) throws IOException {
    byte[] whole = compressed(xz);

    assertThatIOException()
        .isThrownBy(() -> read(Arrays.copyOf(whole, whole.length - 6)))
        .withMessageContaining("trace cannot be read: it ends too early");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void readsAPipe() throws Exception {
    Path pipe = directory.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    var writer = new FutureTask<>(() -> Files.writeString(pipe, CLEAN.repeat(10_000)));
    new Thread(writer).start();

    assertThat(Trace.load(pipe.toString()).length()).isEqualTo(30_000);
    writer.get();
  }

  @Test
  void anUnknownSourceListsTheWorkloads() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Trace.load("libary"))
        .withMessageContaining("library, zipf");
  }

  private static byte[] compressed(boolean xz) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        xz ? new XZOutputStream(bytes, new LZMA2Options(0)) : new GZIPOutputStream(bytes)) {
      out.write(CLEAN.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private List<String> read(byte[] content) throws IOException {
    Trace trace = Trace.load(Files.write(directory.resolve("trace"), content).toString());
    return IntStream.range(0, trace.length())
        .mapToObj(request -> trace.key(request) + ":" + trace.size(request, 1))
        .toList();
  }
}
