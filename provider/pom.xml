<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.cuckooclock</groupId>
    <artifactId>cuckooclock-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>cuckooclock</artifactId>
  <name>CuckooClock</name>

  <properties>
    <!-- The tests of races and of allocation must see the code that a real application runs. -->
    <argLine/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>javax.cache</groupId>
      <artifactId>cache-api</artifactId>
    </dependency>
    <!-- @GuardedBy, which only the linter reads. -->
    <dependency>
      <groupId>com.google.errorprone</groupId>
      <artifactId>error_prone_annotations</artifactId>
      <version>${error-prone.version}</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jol</groupId>
      <artifactId>jol-core</artifactId>
      <version>${jol.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../META-INF-services</directory>
        <targetPath>META-INF/services</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- Bootstrapping the first indified "+" would cost some milliseconds of start-up. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <!-- Tests use JDK modules that the provider does not require. -->
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- JOL reads these once, in whichever test uses it first. -->
          <systemPropertyVariables>
            <jol.magicFieldOffset>true</jol.magicFieldOffset>
            <jol.skipHotspotSAAttach>true</jol.skipHotspotSAAttach>
            <jol.skipDynamicAttach>true</jol.skipDynamicAttach>
          </systemPropertyVariables>
          <!-- The profile "long" runs the first two. The last is Surefire's default. -->
          <excludes>
            <exclude>**/SoakTest.java</exclude>
            <exclude>**/LincheckTest.java</exclude>
            <exclude>**/*$*</exclude>
          </excludes>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The soak, Lincheck and the fuzzers' seeds. .ci/run turns this on. -->
    <profile>
      <id>long</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>soak-and-lincheck</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>**/SoakTest.java</include>
                    <include>**/LincheckTest.java</include>
                  </includes>
                  <excludes combine.self="override"/>
                  <failIfNoTests>true</failIfNoTests>
                </configuration>
              </execution>
              <!-- Jazzer instruments its whole JVM, so the fuzz tests replay their seeds in another. -->
              <execution>
                <id>fuzz-seeds</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>**/*Fuzzing.java</include>
                  </includes>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Mutation testing of the engine, by its own fast tests alone. -->
    <profile>
      <id>mutation</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.20.4</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <targetClasses>
                <package>io.cuckooclock.internal.filter.*</package>
                <package>io.cuckooclock.internal.budget.*</package>
                <package>io.cuckooclock.internal.eviction.*</package>
                <package>io.cuckooclock.internal.expiry.*</package>
                <package>io.cuckooclock.internal.store.*</package>
                <package>io.cuckooclock.internal.table.*</package>
              </targetClasses>
              <targetTests>
                <package>io.cuckooclock.internal.filter.*</package>
                <package>io.cuckooclock.internal.budget.*</package>
                <package>io.cuckooclock.internal.eviction.*</package>
                <package>io.cuckooclock.internal.expiry.*</package>
                <package>io.cuckooclock.internal.store.*</package>
                <package>io.cuckooclock.internal.table.*</package>
                <!-- The store is tested through the cache. -->
                <package>io.cuckooclock.internal.hibernate.*</package>
                <package>io.cuckooclock.internal.cluster.CacheInvalidatorTest</package>
                <package>io.cuckooclock.internal.weighing.ThroughTheCacheTest</package>
                <package>io.cuckooclock.guarantees.BlockingTest</package>
                <package>io.cuckooclock.guarantees.EventsTest</package>
                <package>io.cuckooclock.guarantees.FailureTest</package>
                <package>io.cuckooclock.guarantees.IteratorTest</package>
                <package>io.cuckooclock.guarantees.ManagementTest</package>
                <package>io.cuckooclock.guarantees.StandardCornersTest</package>
                <package>io.cuckooclock.guarantees.TimeTest</package>
                <!-- So are loading and the storing of values. -->
                <package>io.cuckooclock.guarantees.AsyncLoadTest</package>
                <package>io.cuckooclock.guarantees.LoadsInFlightTest</package>
                <package>io.cuckooclock.guarantees.MissCostTest</package>
                <package>io.cuckooclock.guarantees.RefreshTest</package>
                <package>io.cuckooclock.guarantees.StampedeTest</package>
                <package>io.cuckooclock.internal.copying.HitsTest</package>
                <package>io.cuckooclock.internal.weighing.BadInputTest</package>
                <package>io.cuckooclock.internal.weighing.OversizedTest</package>
                <package>io.cuckooclock.internal.weighing.WarningsTest</package>
              </targetTests>
              <excludedTestClasses>
                <slow>io.cuckooclock.internal.eviction.HitRateTest</slow>
              </excludedTestClasses>
              <mutationThreshold>85</mutationThreshold>
              <timeoutConstant>1500</timeoutConstant>
              <outputFormats>HTML,XML</outputFormats>
              <jvmArgs>
                <jvmArg>-XX:+UseSerialGC</jvmArg>
                <jvmArg>-XX:TieredStopAtLevel=1</jvmArg>
                <jvmArg>-Xmx512m</jvmArg>
              </jvmArgs>
            </configuration>
            <executions>
              <execution>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
