package io.cuckooclock.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.cuckooclock.internal.settings.ManagerSettings;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the manual to the code. Our settings in a snippet must load. Any other snippet must be
 * quoted from a file that the build compiles or runs, so it cannot go out of date unnoticed.
 */
class DocSnippetsTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern SNIPPET =
      Pattern.compile("(?ms)^ *```(java|xml|yaml|properties)\\R(.*?)^ *```");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");
  private static final Pattern BUILT_FILE = Pattern.compile(".*\\.(java|xml|ya?ml|properties)");

  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> everySnippetIsReal() throws IOException {
    List<String> sources = builtFiles();
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : pages()) {
      Matcher snippet = SNIPPET.matcher(Files.readString(page));
      while (snippet.find()) {
        String language = snippet.group(1);
        String text = snippet.group(2);
        String name = page.getFileName() + ": " + text.lines().findFirst().orElse("");
        tests.add(dynamicTest(name, () -> check(name, language, text, sources)));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  @TestFactory
  List<DynamicTest> everyLinkLeadsSomewhere() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : pages()) {
      Matcher link = LINK.matcher(Files.readString(page));
      while (link.find()) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        String anchor = link.group(2);
        tests.add(
            dynamicTest(
                page + ": " + link.group(),
                () -> {
                  assertThat(target).exists();
                  if (anchor != null) {
                    assertThat(anchorsOf(target)).as("the headings of %s", target).contains(anchor);
                  }
                }));
      }
    }
    return tests;
  }

  /** A heading's anchor is its text in lower case, with hyphens for spaces and no punctuation. */
  private static List<String> anchorsOf(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
        .toList();
  }

  private void check(String name, String language, String text, List<String> sources)
      throws IOException {
    if (!language.equals("properties")) {
      requireQuoted(name, text, sources);
      return;
    }
    StringBuilder ours = new StringBuilder();
    for (String line : text.lines().map(String::strip).toList()) {
      if (line.startsWith("cuckooclock.")) {
        ours.append(line).append('\n');
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        requireQuoted(name, line, sources);
      }
    }
    Path file = Files.writeString(folder.resolve("snippet.properties"), ours);
    ManagerSettings.load(file.toUri(), getClass().getClassLoader(), new Properties());
  }

  private static void requireQuoted(String name, String text, List<String> sources) {
    String wanted = withoutLayout(text);
    assertThat(sources.stream().anyMatch(source -> source.contains(wanted)))
        .withFailMessage("%s%nstands in no source, pom or resource:%n%s", name, text)
        .isTrue();
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md", "CHANGELOG.md", "CONTRIBUTING.md").map(ROOT::resolve),
              docs.sorted())
          .filter(page -> page.toString().endsWith(".md"))
          .toList();
    }
  }

  private static List<String> builtFiles() throws IOException {
    List<String> texts = new ArrayList<>();
    Files.walkFileTree(
        ROOT,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes unused) {
            return directory.endsWith("target") || directory.endsWith(".git")
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes unused)
              throws IOException {
            if (BUILT_FILE.matcher(file.toString()).matches()) {
              texts.add(withoutLayout(new String(Files.readAllBytes(file), UTF_8)));
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return texts;
  }

  private static String withoutLayout(String text) {
    return text.lines().map(String::strip).filter(line -> !line.isEmpty()).collect(joining("\n"));
  }
}
