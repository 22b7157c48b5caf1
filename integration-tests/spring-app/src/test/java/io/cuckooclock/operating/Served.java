package io.cuckooclock.operating;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.json.JsonParserFactory;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.util.ClassUtils;
import org.springframework.util.StreamUtils;

/** An application with the starter and the actuator, on the loopback interface. */
final class Served implements AutoCloseable {
  static final String WITHOUT_A_DATABASE =
      "--spring.autoconfigure.exclude=org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration,org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration";

  private static final int PATIENCE_MILLIS = 60_000;

  @EnableAutoConfiguration
  @EnableCaching
  static class Application {}

  final ConfigurableApplicationContext context;

  record Answer(int statusCode, String contentType, String body) {}

  Served(WebApplicationType type, String... arguments) {
    var application = new SpringApplication(Application.class);
    application.setWebApplicationType(type);
    application.setDefaultProperties(
        Map.of(
            "spring.config.name", "none",
            "spring.main.banner-mode", "off",
            "spring.jpa.open-in-view", "false",
            "logging.level.root", "error",
            "server.shutdown", "immediate",
            "server.address", "127.0.0.1",
            "server.port", "0"));
    if (type == WebApplicationType.REACTIVE) {
      application.addInitializers(
          (GenericApplicationContext beans) -> beans.registerBean(nettyFactory()));
    }
    context = application.run(arguments);
  }

  /** Tomcat is on the class path too, and yields only to a bean. */
  private static Class<?> nettyFactory() {
    return Stream.of("web.embedded", "reactor")
        .map("org.springframework.boot.%s.netty.NettyReactiveWebServerFactory"::formatted)
        .filter(name -> ClassUtils.isPresent(name, null))
        .map(name -> ClassUtils.resolveClassName(name, null))
        .findFirst()
        .orElseThrow();
  }

  Answer send(String method, String path) {
    return send(method, path, "*/*", "");
  }

  /** The path follows {@code /actuator}. */
  Answer send(String method, String path, String accept, String json) {
    String port = context.getEnvironment().getProperty("local.server.port");
    try {
      var address = URI.create("http://127.0.0.1:" + port + "/actuator" + path).toURL();
      var http = (HttpURLConnection) address.openConnection(Proxy.NO_PROXY);
      http.setReadTimeout(PATIENCE_MILLIS);
      http.setRequestMethod(method);
      http.setRequestProperty("Accept", accept);
      http.setRequestProperty("Connection", "close");
      if (!json.isEmpty()) {
        http.setRequestProperty("Content-Type", "application/json");
        http.setDoOutput(true);
        http.getOutputStream().write(json.getBytes(UTF_8));
      }
      int status = http.getResponseCode();
      try (InputStream body = status < 400 ? http.getInputStream() : http.getErrorStream()) {
        return new Answer(status, http.getContentType(), StreamUtils.copyToString(body, UTF_8));
      }
    } catch (IOException e) {
      throw new AssertionError(method + " " + path, e);
    }
  }

  /** Gets JSON, and descends into it by these names. */
  @SuppressWarnings("unchecked")
  Map<String, Object> get(String path, String... names) {
    Map<String, Object> json = JsonParserFactory.getJsonParser().parseMap(send("GET", path).body());
    for (String name : names) {
      json = (Map<String, Object>) json.get(name);
    }
    return json;
  }

  @Override
  public void close() {
    context.close();
  }
}
