package io.cuckooclock.compatibility;

import static io.cuckooclock.compatibility.Version.RELEASED;
import static io.cuckooclock.compatibility.Version.TODAY;
import static japicmp.model.JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.compatibility.programs.VendorApi;
import io.cuckooclock.support.ChildJvm;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.filter.JavadocLikePackageFilter;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.output.stdout.StdoutOutputGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

class ApiIT {
  /** Their Javadoc says so, and that they may gain methods. Any other interface may not. */
  private static final Set<String> NOT_FOR_USERS_TO_IMPLEMENT =
      Set.of(
          "io.cuckooclock.AdmissionFilter",
          "io.cuckooclock.CuckooClockCache",
          "io.cuckooclock.CuckooClockManager",
          "io.cuckooclock.Usage",
          "io.cuckooclock.Usage$Invalidation");

  @ParameterizedTest
  @FieldSource("io.cuckooclock.compatibility.Version#ARTIFACTS")
  void noBinaryOrSourceBreak(String artifact) {
    List<JApiClass> broken = new ArrayList<>();
    for (JApiClass type : compare(artifact)) {
      if (NOT_FOR_USERS_TO_IMPLEMENT.contains(type.getFullyQualifiedName())) {
        type.getMethods().stream()
            .flatMap(method -> method.getCompatibilityChanges().stream())
            .filter(change -> change.getType() == METHOD_ADDED_TO_INTERFACE)
            .forEach(change -> change.setSourceCompatible(true));
      }
      if (!type.isBinaryCompatible() || !type.isSourceCompatible()) {
        broken.add(type);
      }
    }

    assertThat(broken).withFailMessage(() -> artifact + ": " + report(broken)).isEmpty();
  }

  /** The run on the release shows that the program asks for nothing that the release did not do. */
  @ParameterizedTest
  @EnumSource
  void aProgramCompiledAgainstTheReleaseRuns(Version version) throws Exception {
    try (ChildJvm program = version.start(VendorApi.class)) {
      assertThat(program.ask("run")).endsWith(version.jar("cuckooclock").getName());
      program.finish();
    }
  }

  private static List<JApiClass> compare(String artifact) {
    var options = new JarArchiveComparatorOptions();
    options.setAccessModifier(AccessModifier.PROTECTED);
    options.getFilters().getExcludes().add(new JavadocLikePackageFilter("*.internal", false));
    options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
    options.setOldClassPath(RELEASED.classPath());
    options.setNewClassPath(TODAY.classPath());
    return new JarArchiveComparator(options)
        .compare(
            new JApiCmpArchive(RELEASED.jar(artifact), RELEASED.name()),
            new JApiCmpArchive(TODAY.jar(artifact), TODAY.name()));
  }

  private static String report(List<JApiClass> types) {
    Options options = Options.newDefault();
    options.setOutputOnlyModifications(true);
    return new StdoutOutputGenerator(options, types).generate();
  }
}
