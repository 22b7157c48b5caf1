package io.cuckooclock;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Holds the table of packages in docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses PROVIDER =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.cuckooclock");

  private static final String ENGINE = "budget table eviction filter expiry";
  private static final String BELOW_CACHE =
      "root settings events stats frameworks weighing copying objects " + ENGINE;

  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          entry("root", ""),
          entry("spi", "manager"),
          entry("transport", ""),
          entry("manager", "cluster cache " + BELOW_CACHE),
          entry("cluster", "transport cache " + BELOW_CACHE),
          entry("cache", BELOW_CACHE),
          entry("settings", "root"),
          entry("events", "root"),
          entry("stats", "root"),
          entry("frameworks", "objects"),
          entry("weighing", "root objects"),
          entry("copying", "root objects"),
          entry("objects", ""),
          entry("budget", ENGINE),
          entry("table", "eviction expiry"),
          entry("eviction", "filter"),
          entry("filter", ""),
          entry("expiry", ""));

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
