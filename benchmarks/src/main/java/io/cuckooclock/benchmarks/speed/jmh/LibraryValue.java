package io.cuckooclock.benchmarks.speed.jmh;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableMap;
import com.google.protobuf.Timestamp;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** Values that applications get from their libraries. */
public enum LibraryValue {
  TREE("a Jackson tree"),
  RESPONSE("a ResponseEntity"),
  GUAVA("an ImmutableMap of 10,000 strings"),
  PROTOBUF("a Protobuf Timestamp");

  private static final ObjectMapper JSON = new ObjectMapper();

  private final String title;

  LibraryValue(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  Object create(int id, boolean mustBeSerializable) {
    return switch (this) {
      case TREE -> tree(id);
      case RESPONSE -> mustBeSerializable ? new SerialResponse(response(id)) : response(id);
      case GUAVA ->
          IntStream.range(0, 10_000)
              .boxed()
              .collect(ImmutableMap.toImmutableMap(i -> id + " key " + i, i -> "value " + i));
      case PROTOBUF -> Timestamp.newBuilder().setSeconds(id).build();
    };
  }

  private static Object tree(int id) {
    try {
      return JSON.readTree(
          """
          {"id":%d,"name":"Customer %d","active":true,"balance":1250.75,
           "address":{"street":"Main Street %d","city":"Zurich","zip":8001},"tags":["new","retail"],
           "orders":[{"id":9000000000,"total":1.5},{"id":9000000001,"total":20.25}]}"""
              .formatted(id, id, id));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ResponseEntity<Object> response(int id) {
    return ResponseEntity.ok()
        .contentType(MediaType.APPLICATION_JSON)
        .cacheControl(CacheControl.noCache())
        .eTag("v" + id)
        .body(Value.RECORD.create(id));
  }

  /** What an application has to write before a provider that serializes can cache a response. */
  @SuppressWarnings("serial") // no stream outlives the JVM
  private static final class SerialResponse extends ResponseEntity<Object> implements Serializable {
    SerialResponse(ResponseEntity<Object> response) {
      super(response.getBody(), response.getHeaders(), response.getStatusCode());
    }

    private Object writeReplace() {
      return new Form(getBody(), getHeaders(), getStatusCode());
    }
  }

  private record Form(@Nullable Object body, HttpHeaders headers, HttpStatusCode status)
      implements Serializable {
    private Object readResolve() {
      return new SerialResponse(new ResponseEntity<>(body, headers, status));
    }
  }
}
