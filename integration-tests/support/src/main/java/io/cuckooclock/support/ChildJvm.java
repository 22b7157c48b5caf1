package io.cuckooclock.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JVM that a test starts and questions.
 *
 * <p>A JVM prints its own warnings on standard output, so a line there is no answer unless it holds
 * a frame, {@code <<<label: text>>>}. The label says what is answered. A child that ends, hangs or
 * answers something else is killed, and that call throws with its log. Later calls throw at once.
 * None throws an {@link AssertionError}, which {@link Waiting#eventually} would retry.
 */
public final class ChildJvm implements AutoCloseable {
  private static final Pattern FRAME = Pattern.compile("<<<(\\w+): (.*)>>>", Pattern.DOTALL);
  private static final long PATIENCE_MINUTES = 5;

  private final Process process;
  private final Writer input;
  private final Queue<String> log = new ConcurrentLinkedQueue<>();

  /** An empty element marks the end of the output. */
  private final BlockingQueue<Optional<MatchResult>> frames = new LinkedBlockingQueue<>();

  private int questions;
  private @Nullable String failure;

  /** What a child does with each question. */
  @FunctionalInterface
  public interface Responder {
    /** Returns the answer, whose text must fit one line. */
    Object answer(String question) throws Exception;
  }

  /** Starts {@code java} with these arguments, tuned for a short life. */
  public ChildJvm(String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of(arguments));
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    input = process.outputWriter(UTF_8);
    // Read all the time, or a child that logs much would block on a full pipe.
    Thread reader = new Thread(this::readOutput, "output of " + process.pid());
    reader.setDaemon(true);
    reader.start();
  }

  /** The child's side of {@link #ask}: answers each line of the input, until that ends. */
  public static void serve(Responder responder) throws Exception {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    int number = 0;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      Object answer;
      try {
        answer = responder.answer(line);
      } catch (Exception | Error e) {
        // Threads of a framework could keep the JVM alive, and the test waiting.
        e.printStackTrace();
        Runtime.getRuntime().halt(1);
        throw e;
      }
      number++;
      // One write, so that nothing lands inside the frame.
      System.out.writeBytes(("<<<" + number + ": " + answer + ">>>\n").getBytes(UTF_8));
      System.out.flush();
    }
  }

  /** Returns the answer of a child that runs {@link #serve}. */
  public String ask(String question) {
    tell(question);
    return next(Integer.toString(questions), question);
  }

  /** Sends a last question, which the child may end before it answers. */
  public void tell(String question) {
    try {
      input.write(question + "\n");
      input.flush();
    } catch (IOException e) {
      // The child is gone. The end of its output reports that, with the whole log.
      log.add("(cannot write to the child: " + e.getMessage() + ")");
    }
    questions++;
  }

  /** Returns the text of the next frame, which must have this label. */
  public String await(String label) {
    return next(label, label);
  }

  /** Asks the child to shut down in order, as a signal does, and leaves its output open. */
  public void terminate() {
    process.toHandle().destroy();
  }

  /** Ends the input, and fails unless the child then exits normally. */
  public void finish() throws IOException, InterruptedException {
    input.close();
    if (nextFrame("exit").isPresent()) {
      throw fail("gave an answer to no question");
    } else if (process.waitFor() != 0) {
      throw fail("exited with status " + process.exitValue());
    }
  }

  /** Returns all that the child has printed so far. */
  public String log() {
    return String.join("\n", log);
  }

  /** Kills the child. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private String next(String label, String subject) {
    MatchResult frame =
        nextFrame(subject).orElseThrow(() -> fail("ended before it answered \"" + subject + "\""));
    if (!frame.group(1).equals(label)) {
      throw fail("answered \"" + subject + "\" with " + frame.group() + ", not under " + label);
    }
    return frame.group(2);
  }

  private Optional<MatchResult> nextFrame(String subject) {
    if (failure != null) {
      throw new IllegalStateException("Earlier, the child JVM " + failure + ".");
    }
    try {
      Optional<MatchResult> frame = frames.poll(PATIENCE_MINUTES, MINUTES);
      if (frame != null) {
        return frame;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw fail("hangs at \"" + subject + "\"");
  }

  private IllegalStateException fail(String what) {
    failure = what;
    close();
    return new IllegalStateException("The child JVM " + what + ". Its log:\n" + log());
  }

  private void readOutput() {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        log.add(line);
        FRAME.matcher(line).results().forEach(frame -> frames.add(Optional.of(frame)));
      }
    } catch (IOException e) {
      log.add("(cannot read from the child: " + e.getMessage() + ")");
    } finally {
      frames.add(Optional.empty());
    }
  }
}
