package io.cuckooclock.internal.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An element with its line, which the DOM does not keep. It needs no {@code java.xml}. */
final class XmlElement {
  final String namespace;
  final String name;

  /** Where its start tag ends. */
  final int line;

  /** Those without a prefix. */
  final Map<String, String> attributes;

  final List<XmlElement> children = new ArrayList<>();
  final StringBuilder characters = new StringBuilder();

  XmlElement(String namespace, String name, int line, Map<String, String> attributes) {
    this.namespace = namespace;
    this.name = name;
    this.line = line;
    this.attributes = attributes;
  }

  String text() {
    return Text.trim(characters.toString());
  }

  String attribute(String attribute, String byDefault) {
    return Text.trim(attributes.getOrDefault(attribute, byDefault));
  }

  List<XmlElement> all(String child) {
    return children.stream().filter(element -> element.name.equals(child)).toList();
  }

  @Nullable XmlElement first(String child) {
    List<XmlElement> all = all(child);
    return all.isEmpty() ? null : all.get(0);
  }

  /** As a message names it. */
  @Override
  public String toString() {
    return "<" + Text.quote(name).replace("\"", "") + ">";
  }
}
