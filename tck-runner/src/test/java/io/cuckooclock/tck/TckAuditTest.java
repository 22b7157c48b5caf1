package io.cuckooclock.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

/**
 * Reads the reports of the TCK's run. A green run alone proves little: the TCK reports an excluded
 * test as passed, and says otherwise only in its log.
 */
class TckAuditTest {
  private static final Path REPORTS = Path.of(System.getProperty("tck.reports"));
  private static final Pattern EXCLUSION = Pattern.compile("EXCLUDING TEST '(.+?)'\\s+'(.+?)'");
  private static final String ANNOTATION_TESTS = "org.jsr107.tck.annotation.";

  @Test
  void everyProviderTestPassed() throws Exception {
    assertThat(passedTests()).filteredOn(name -> !name.startsWith(ANNOTATION_TESTS)).hasSize(479);
  }

  @Test
  void everyAnnotationTestPassed() throws Exception {
    assertThat(passedTests()).filteredOn(name -> name.startsWith(ANNOTATION_TESTS)).hasSize(12);
  }

  @Test
  void onlyTheDummyTestWasExcluded() throws IOException {
    List<String> excluded = new ArrayList<>();
    for (Path log : reports("*-output.txt")) {
      EXCLUSION
          .matcher(Files.readString(log))
          .results()
          .forEach(match -> excluded.add(match.group(1) + "#" + match.group(2)));
    }
    assertThat(excluded).containsExactly("org.jsr107.tck.CachingTest#dummyTest");
  }

  private static List<String> passedTests() throws Exception {
    List<String> passed = new ArrayList<>();
    var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
    for (Path report : reports("TEST-*.xml")) {
      var tests = parser.parse(report.toFile()).getElementsByTagName("testcase");
      for (int i = 0; i < tests.getLength(); i++) {
        var test = (Element) tests.item(i);
        if (List.of("skipped", "failure", "error").stream()
            .allMatch(outcome -> test.getElementsByTagName(outcome).getLength() == 0)) {
          passed.add(test.getAttribute("classname") + "#" + test.getAttribute("name"));
        }
      }
    }
    return passed;
  }

  private static List<Path> reports(String glob) throws IOException {
    List<Path> found = new ArrayList<>();
    try (var files = Files.newDirectoryStream(REPORTS, glob)) {
      files.forEach(found::add);
    }
    return found;
  }
}
