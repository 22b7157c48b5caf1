package io.cuckooclock.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import io.cuckooclock.guarantees.CacheOperations.AtomicOperations;
import io.cuckooclock.guarantees.CacheOperations.BufferedChurn;
import io.cuckooclock.guarantees.CacheOperations.Churn;
import io.cuckooclock.guarantees.CacheOperations.LoadAgainstWrite;
import io.cuckooclock.guarantees.CacheOperations.NoAnswers;
import io.cuckooclock.guarantees.CacheOperations.PlainCache;
import io.cuckooclock.guarantees.EngineOperations.ClaimOperations;
import io.cuckooclock.guarantees.EngineOperations.DeadlineOperations;
import io.cuckooclock.guarantees.EngineOperations.PlainCounter;
import io.cuckooclock.guarantees.EngineOperations.PlainDeadline;
import io.cuckooclock.guarantees.EngineOperations.PlainTable;
import io.cuckooclock.guarantees.EngineOperations.TableOperations;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.junit.jupiter.api.Test;

/**
 * Lincheck explores the interleavings of two threads, and accepts only results that a plain model
 * could give. It rewrites the JDK's classes too, so it gets a JVM of its own. The chosen scenarios
 * aim at the known races; {@code -Dlincheck.random=N} adds N seeded random ones to each subject.
 */
class LincheckTest {
  private static final int RANDOM_SCENARIOS = Integer.getInteger("lincheck.random", 0);

  /**
   * Not explored: what runs only under the budget's lock or at rest, and walks of empty segments.
   */
  private static final Pattern UNEXPLORED =
      Pattern.compile(
          "io\\.cuckooclock\\..*\\.((eviction|filter|expiry)\\..*|Ledger|Invariants|TableIterator|.*Explored)");

  /** The calls before run on the first thread, in whose stripe key 1 then waits. */
  private static final String ONE_WAITS = "put 0, openStripe, put 1";

  @Test
  void tableClaimsDeadlinesAndAtomicOperationsAreLinearizable() throws Exception {
    String report =
        Jvm.run(
            Jvm.THIS_JDK,
            LincheckTest.class,
            Duration.ofMinutes(10L + RANDOM_SCENARIOS),
            "-XX:ActiveProcessorCount=1", // or its threads spin for their turn
            "-XX:TieredStopAtLevel=1",
            "-Dlincheck.random=" + RANDOM_SCENARIOS);

    System.out.print(report);
    assertThat(report)
        .contains("Explored Churn", "Explored BufferedChurn", "Explored LoadAgainstWrite");
  }

  public static void main(String[] args) {
    Fixture.silenceLog();
    explore(
        DeadlineOperations.class,
        PlainDeadline.class,
        " | expireBy 3 | move 3 5 | expireBy 4",
        " | expireBy 3 | write 5 | expireBy 4",
        " | expireBy 4 | move 3 2 | write 1");
    explore(
        ClaimOperations.class,
        PlainCounter.class,
        " | increment | increment | get",
        " | increment | reset, get | get",
        "increment | increment, get | reset, get | increment",
        "increment | increment, increment | reset, increment | get");
    explore(
        TableOperations.class,
        PlainTable.class,
        " | add 0 | contains 3, contains 5 | contains 0",
        " | add 6 | add 6 | remove 6",
        " | add 7 | remove 3, contains 2 | contains 3",
        "add 6, remove 2, remove 3, remove 6 | remove 4 | contains 5, add 4 | contains 4");
    explore(
        AtomicOperations.class,
        PlainCache.class,
        " | putIfAbsent 1 1 | putIfAbsent 1 2 | get 1",
        "increment 1 | replace 1 1 | remove 1 1 | get 1",
        "increment 1 | getAndPut 1 5 | outliveAll, get 1 | get 1",
        "increment 1 | increment 1 | outliveAll, increment 2 | increment 1");
    explore(
        Churn.class,
        NoAnswers.class,
        "put 1 | put 1 | put 2 | ",
        "put 1 | remove 1 | putIfAbsent 2 | ",
        "put 1 | put 1 | expireAll | ",
        "put 1 | put 2 | removeAll | ");
    explore(
        BufferedChurn.class,
        NoAnswers.class,
        ONE_WAITS + " | put 2 | drain | ",
        ONE_WAITS + " | put 2 | remove 1 | ",
        ONE_WAITS + " | put 2, remove 2 | drain | ",
        ONE_WAITS + " | put 2 | put 3 | ",
        ONE_WAITS + " | put 2 | removeAll | ");
    explore(
        LoadAgainstWrite.class,
        NoAnswers.class,
        0, // in a random scenario, a caller could wait for a result that never arrives
        " | load | invalidateAll | ",
        " | loadAsync | invalidate | arrive",
        " | loadAsync | change | arrive",
        "loadAsync | arrive | invalidateAll | ",
        "change, fallDue | load | change | ",
        "change, fallDue | load | invalidate | ");
  }

  private static void explore(Class<?> subject, Class<?> model, String... scenarios) {
    explore(subject, model, RANDOM_SCENARIOS, scenarios);
  }

  /**
   * @param scenarios each as "calls before | one thread's | the other's | calls after"
   */
  private static void explore(Class<?> subject, Class<?> model, int random, String... scenarios) {
    var options =
        new ModelCheckingOptions()
            .iterations(random)
            .actorsBefore(1)
            .actorsPerThread(2)
            .actorsAfter(1)
            .invocationsPerIteration(100)
            .addGuarantee(
                forClasses(name -> UNEXPLORED.matcher(name).matches()).allMethods().ignore())
            .sequentialSpecification(model);
    for (String scenario : scenarios) {
      List<List<Actor>> parts =
          Stream.of(scenario.split("\\|", -1)).map(part -> calls(subject, part)).toList();
      options.addCustomScenario(
          new ExecutionScenario(parts.get(0), parts.subList(1, 3), parts.get(3), null));
    }
    options.check(subject);
    System.out.println("Explored " + subject.getSimpleName());
  }

  private static List<Actor> calls(Class<?> subject, String text) {
    return Stream.of(text.split(","))
        .filter(call -> !call.isBlank())
        .map(call -> call(subject, List.of(call.trim().split(" "))))
        .toList();
  }

  private static Actor call(Class<?> subject, List<String> words) {
    return new Actor(
        Stream.of(subject.getMethods())
            .filter(method -> method.getName().equals(words.get(0)))
            .findFirst()
            .orElseThrow(),
        words.stream().skip(1).map(Integer::valueOf).toList());
  }
}
