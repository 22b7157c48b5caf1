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
    SpringApplication.getShutdownHandlers()
        .add(() -> System.out.println("left: " + Traces.afterShutdown()));
    System.out.println("port: " + environment.getProperty("local.server.port"));
  }
}
