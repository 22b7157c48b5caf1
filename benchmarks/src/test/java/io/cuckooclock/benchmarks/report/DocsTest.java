package io.cuckooclock.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocsTest {
  private static final String PAGE = "Before\n<!-- begin a -->\n\n%s\n\n<!-- end a -->\nAfter\n";

  @TempDir Path directory;

  @Test
  void replacesOnlyWhatIsBetweenTheMarkers() throws IOException {
    Path page = Files.writeString(directory.resolve("page.md"), PAGE.replace("%s", "old"));

    Docs.fill(page, "a", "new\n");

    assertThat(page).hasContent(PAGE.replace("%s", "new"));
  }

  @Test
  void appendsFiguresThatThePageLacksOnlyOnce() throws IOException {
    Path page = Files.writeString(directory.resolve("page.md"), "Before\n");

    Docs.fillOrAppend(page, "a", "old");
    Docs.fillOrAppend(page, "a", "new");

    assertThat(page).hasContent("Before\n\n<!-- begin a -->\n\nnew\n\n<!-- end a -->\n");
  }

  @Test
  void leavesAPageWithoutTheMarkersAlone() throws IOException {
    Path page = Files.writeString(directory.resolve("page.md"), PAGE);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Docs.fill(page, "b", "new"))
        .withMessageContaining("<!-- begin b -->");
    assertThat(page).hasContent(PAGE);
  }
}
