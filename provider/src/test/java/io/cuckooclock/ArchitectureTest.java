package io.cuckooclock;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the table of packages in docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses PROVIDER =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.cuckooclock");

  private static final String ENGINE = "budget table eviction filter expiry";
  private static final String BELOW_STORE =
      "root settings events stats weighing copying objects support " + ENGINE;

  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          entry("root", ""),
          entry("spi", "manager"),
          entry("transport", ""),
          entry("manager", "operations jcache cluster hibernate store " + BELOW_STORE),
          entry(
              "spring",
              "root operations hibernate settings jcache loading store budget copying stats support"),
          entry("operations", "root jcache hibernate store settings stats budget table support"),
          entry("jcache", "loading store " + BELOW_STORE),
          entry("loading", "store budget events copying stats table support"),
          entry("cluster", "root transport hibernate store settings stats objects table support"),
          entry("hibernate", "store weighing objects " + ENGINE),
          entry("store", BELOW_STORE),
          entry("settings", "root budget support"),
          entry("events", "root budget support"),
          entry("weighing", "root objects support"),
          entry("copying", "root objects support"),
          entry("objects", "support"),
          entry("budget", "root stats support " + ENGINE),
          entry("stats", "root support"),
          entry("table", "eviction expiry"),
          entry("eviction", "root filter"),
          entry("filter", ""),
          entry("expiry", ""),
          entry("support", ""));

  @Test
  void eachPackageUsesOnlyThoseThatItMay() {
    MAY_USE.forEach(
        (name, others) ->
            classes()
                .that()
                .resideInAPackage(qualified(name))
                .should()
                .onlyDependOnClassesThat(
                    JavaClass.Predicates.resideOutsideOfPackage("io.cuckooclock..")
                        .or(JavaClass.Predicates.resideInAnyPackage(all(name + " " + others))))
                .check(PROVIDER));
  }

  @Test
  void everyPackageIsInTheTableAndNullMarked() {
    assertThat(PROVIDER.stream().map(JavaClass::getPackageName).distinct())
        .containsExactlyInAnyOrder(all(String.join(" ", MAY_USE.keySet())))
        .allMatch(name -> PROVIDER.getPackage(name).isAnnotatedWith(NullMarked.class));
  }

  @ParameterizedTest
  @ValueSource(strings = {"loading", "store", "budget"})
  void noClassesDependOnEachOtherInACycle(String name) {
    var byFile =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            return type.getPackageName().equals(qualified(name))
                ? SliceIdentifier.of(type.getName().replaceFirst("\\$.*", ""))
                : SliceIdentifier.ignore();
          }

          @Override
          public String getDescription() {
            return "the files of " + name;
          }
        };
    slices().assignedFrom(byFile).should().beFreeOfCycles().check(PROVIDER);
  }

  @Test
  void theEngineKnowsNothingOfJCache() {
    noClasses()
        .that()
        .resideInAnyPackage(all(ENGINE))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("javax.cache..")
        .check(PROVIDER);
  }

  @Test
  void nothingUsesUnsafe() {
    noClasses().should().dependOnClassesThat().haveSimpleName("Unsafe").check(PROVIDER);
  }

  private static String[] all(String names) {
    return Arrays.stream(names.strip().split(" "))
        .map(ArchitectureTest::qualified)
        .toArray(String[]::new);
  }

  private static String qualified(String name) {
    if (name.equals("root")) {
      return "io.cuckooclock";
    }
    boolean exported = Stream.of("spi", "transport").anyMatch(name::equals);
    return "io.cuckooclock." + (exported ? "" : "internal.") + name;
  }
}
