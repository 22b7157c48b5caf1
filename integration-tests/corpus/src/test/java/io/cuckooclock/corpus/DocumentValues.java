package io.cuckooclock.corpus;

import static io.cuckooclock.corpus.Data.json;
import static io.cuckooclock.corpus.Data.sorted;
import static io.cuckooclock.corpus.Data.text;
import static io.cuckooclock.corpus.Data.texts;
import static io.cuckooclock.corpus.Sample.kept;
import static io.cuckooclock.corpus.Sample.mutable;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.LinkedListMultimap;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.FieldMask;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.ListValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Timestamp;
import com.google.protobuf.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.util.Utf8;
import org.json.JSONArray;
import org.json.JSONObject;
import org.springframework.util.LinkedMultiValueMap;
import tools.jackson.databind.json.JsonMapper;

/** Jackson 2 and 3, Gson, org.json, Protobuf and Avro. */
@SuppressWarnings("JdkObsolete")
final class DocumentValues {
  static final ObjectMapper JACKSON_2 =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  private static final JsonMapper JACKSON_3 =
      JsonMapper.builder()
          .enable(tools.jackson.databind.DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final String USER =
      """
      {"type":"record","name":"User","fields":[{"name":"name","type":"string"},
       {"name":"tags","type":{"type":"array","items":"string"}},
       {"name":"age","type":["null","int"],"default":null}]}""";
  private static final Schema SCHEMA = new Schema.Parser().parse(USER);

  private DocumentValues() {}

  record Event(Timestamp at, Struct details, ImmutableList<String> tags) {}

  static final class Rejection extends Exception {
    private static final long serialVersionUID = 1L;

    final ObjectNode body;

    Rejection(ObjectNode body) {
      this.body = body;
    }
  }

  static List<Sample<?>> all() {
    return List.of(
        mutable(
            "Jackson 2's tree",
            DocumentValues::tree,
            DocumentValues::exactly,
            tree -> tree.withArray("tags").add(1)),
        mutable(
            "Jackson 2's array",
            i -> NODES.arrayNode().add((long) i).add((short) 1).add(1.1f).add(BigInteger.ONE),
            DocumentValues::exactly,
            array -> array.remove(0)),
        mutable(
            "Jackson 2's binary",
            i -> NODES.binaryNode(new byte[i]),
            DocumentValues::exactly,
            node -> node.binaryValue()[0]++),
        mutable(
            "Jackson 2's POJO node",
            i -> NODES.objectNode().putPOJO("a", texts(i)),
            DocumentValues::exactly,
            node -> node.remove("a")),
        kept(
            "Jackson 2's decimal",
            i -> NODES.numberNode(new BigDecimal("12345678901234567." + i)),
            DocumentValues::exactly),
        kept("Jackson 2's text", i -> NODES.textNode(text(i))),
        kept("Jackson 2's missing node", i -> NODES.missingNode(), JsonNode::isMissingNode),
        mutable(
            "Jackson 2's map",
            i -> JACKSON_2.convertValue(tree(i), Object.class),
            map -> ((Map<?, ?>) map).clear()),
        mutable(
            "trees in an ImmutableList",
            i -> ImmutableList.of(tree(i), tree(i)),
            list -> exactly(list.get(1)),
            list -> list.get(1).removeAll()),
        mutable(
            "a tree in a synchronized map",
            i -> Collections.synchronizedMap(new HashMap<>(Map.of("a", tree(i)))),
            map -> exactly(map.get("a")),
            map -> map.get("a").removeAll()),
        mutable(
            "a tree in a Hashtable",
            i -> new Hashtable<>(Map.of("a", tree(i))),
            map -> exactly(map.get("a")),
            map -> map.get("a").removeAll()),
        mutable(
            "a tree in a multimap",
            DocumentValues::linked,
            map -> exactly(map.get("a").get(0)),
            map -> map.get("a").get(0).removeAll()),
        mutable(
            "a tree in Spring's multimap",
            i -> new LinkedMultiValueMap<>(Map.of("a", List.of(tree(i)))),
            map -> exactly(map.getFirst("a")),
            map -> map.getFirst("a").removeAll()),
        mutable(
            "a tree in Vavr's map",
            i -> io.vavr.collection.HashMap.of("a", tree(i)),
            map -> exactly(map.head()._2),
            map -> map.head()._2.removeAll()),
        mutable(
            "a tree in an exception",
            i -> new Rejection(tree(i)),
            e -> exactly(e.body),
            e -> e.body.removeAll()),
        mutable(
            "Jackson 3's tree",
            i -> JACKSON_3.readTree(json(i)),
            tree -> tree + " " + tree.get("balance").getClass(),
            tree -> tree.withArray("tags").add(1)),
        mutable(
            "Jackson 3's array",
            i -> JACKSON_3.createArrayNode().add((long) i).add(1.1f),
            array -> array.get(0).getClass() + " " + array,
            array -> array.add(1)),
        kept("Jackson 3's string", i -> JACKSON_3.getNodeFactory().stringNode(text(i))),
        mutable(
            "Gson's object",
            DocumentValues::gson,
            object -> object + " " + object.get("balance").getAsBigDecimal(),
            object -> object.getAsJsonArray("tags").add(1)),
        mutable("Gson's empty object", i -> new JsonObject(), object -> object.addProperty("a", 1)),
        mutable("Gson's array", i -> gson(i).getAsJsonArray("orders"), array -> array.remove(0)),
        kept("Gson's number", i -> JsonParser.parseString(i + ".10")),
        mutable(
            "Gson's map",
            i -> new Gson().fromJson(json(i), Object.class),
            map -> ((Map<?, ?>) map).clear()),
        mutable(
            "JSONObject",
            i -> new JSONObject(json(i)),
            object -> sorted(object.toMap()) + " " + object.isNull("note"),
            object -> object.getJSONArray("tags").put(1)),
        mutable(
            "JSONArray",
            i -> new JSONArray("[null," + i + "]"),
            array -> array + " " + (array.get(0) == JSONObject.NULL),
            array -> array.put(1)),
        kept("Protobuf's Timestamp", DocumentValues::timestamp),
        kept("Protobuf's Struct", DocumentValues::struct, struct -> struct.getFieldsMap().keySet()),
        kept("Protobuf's parsed Struct", DocumentValues::parsed, Struct::getFieldsCount),
        kept("Protobuf's ListValue", i -> ListValue.newBuilder().addValues(value(i)).build()),
        kept("Protobuf's Any", i -> Any.pack(timestamp(i))),
        kept("Protobuf's FieldMask", i -> FieldMask.newBuilder().addAllPaths(texts(i)).build()),
        kept(
            "a message with defaults",
            i -> FieldDescriptorProto.newBuilder().setName(text(i)).build()),
        kept("a default message", i -> Struct.getDefaultInstance()),
        kept("ByteString", i -> ByteString.copyFrom(new byte[i]), ByteString::size),
        kept(
            "DynamicMessage",
            i -> DynamicMessage.newBuilder(timestamp(i)).build(),
            message -> message.getField(Timestamp.getDescriptor().findFieldByName("seconds"))),
        kept(
            "a record of messages",
            i -> new Event(timestamp(i), struct(i), ImmutableList.copyOf(texts(i))),
            Event::tags),
        mutable(
            "a list of messages",
            i -> new ArrayList<>(List.of(timestamp(i), timestamp(i + 1))),
            List::clear),
        mutable(
            "Protobuf's builder", i -> timestamp(i).toBuilder(), builder -> builder.setNanos(7)),
        mutable("Avro's record", i -> user(SCHEMA, i), user -> user.put("age", 7)),
        mutable(
            "Avro's record with its own schema",
            i -> user(new Schema.Parser().parse(USER), i),
            user -> user.put("age", 7)),
        mutable("Avro's Utf8", i -> new Utf8(text(i)), utf8 -> utf8.set("other")),
        kept("Avro's Schema", i -> new Schema.Parser().parse(USER)));
  }

  static ObjectNode tree(int number) {
    try {
      return (ObjectNode) JACKSON_2.readTree(json(number));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Struct struct(int number) {
    return Struct.newBuilder().putFields("name", value(number)).build();
  }

  /** The text of a tree does not show the classes of its nodes. */
  static String exactly(JsonNode node) {
    StringBuilder text = new StringBuilder(node.getClass().getSimpleName()).append(node);
    node.forEach(child -> text.append(exactly(child)));
    return text.toString();
  }

  private static LinkedListMultimap<String, ObjectNode> linked(int number) {
    LinkedListMultimap<String, ObjectNode> map = LinkedListMultimap.create();
    map.put("a", tree(number));
    return map;
  }

  private static JsonObject gson(int number) {
    return JsonParser.parseString(json(number)).getAsJsonObject();
  }

  private static Timestamp timestamp(int number) {
    return Timestamp.newBuilder().setSeconds(number).build();
  }

  private static Value value(int number) {
    return Value.newBuilder().setStringValue(text(number)).build();
  }

  private static Struct parsed(int number) {
    Struct.Builder struct = Struct.newBuilder();
    texts(number).forEach(name -> struct.putFields(name, value(number)));
    try {
      return Struct.parseFrom(struct.build().toByteArray());
    } catch (InvalidProtocolBufferException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static GenericData.Record user(Schema schema, int number) {
    GenericData.Record user = new GenericData.Record(schema);
    user.put("name", new Utf8(text(number)));
    user.put("tags", new GenericData.Array<>(schema.getField("tags").schema(), texts(number)));
    return user;
  }
}
