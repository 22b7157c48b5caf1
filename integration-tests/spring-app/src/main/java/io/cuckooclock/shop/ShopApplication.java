package io.cuckooclock.shop;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.core.env.Environment;

/** Runs on the starter, or with the profile {@code provider-only} as if it had our jar alone. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableCaching
public class ShopApplication {
  ShopApplication() {}

  public static void main(String[] arguments) {
    Environment environment =
        SpringApplication.run(ShopApplication.class, arguments).getEnvironment();
    SpringApplication.getShutdownHandlers().add(() -> tell("left", Traces.afterShutdown()));
    tell("port", environment.getRequiredProperty("local.server.port"));
  }

  /** The frame lets a test find the answer among whatever else the JVM prints. */
  private static void tell(String label, Object answer) {
    System.out.println("<<<" + label + ": " + answer + ">>>");
  }
}
