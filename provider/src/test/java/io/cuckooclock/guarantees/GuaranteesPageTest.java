package io.cuckooclock.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Keeps docs/guarantees.md from resting a promise on a test that is gone. */
class GuaranteesPageTest {
  private static final Pattern CITATION = Pattern.compile("`([A-Z]\\w+Test)(?:\\.(\\w+))?`");

  @Test
  void everyCitedTestExists() throws IOException {
    var citations =
        CITATION.matcher(Files.readString(Path.of("../docs/guarantees.md"))).results().toList();

    assertThat(citations)
        .isNotEmpty()
        .allSatisfy(
            citation -> {
              Class<?> test = Class.forName(getClass().getPackageName() + "." + citation.group(1));
              if (citation.group(2) != null) {
                assertThat(test.getDeclaredMethods())
                    .extracting(Method::getName)
                    .contains(citation.group(2));
              }
            });
  }
}
