package io.cuckooclock.internal.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.cache.CacheException;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.NamespaceSupport;

/**
 * The one class that needs {@code java.xml}. With no DTD there are no entities, and no schema is
 * fetched, so nothing but the given text is read.
 *
 * <p>It resolves prefixes itself, as Ehcache 2 files often use {@code xsi} without declaring it,
 * and must still be recognized.
 */
final class XmlParser extends DefaultHandler {
  private static final String NO_DOCTYPE = "http://apache.org/xml/features/disallow-doctype-decl";
  private static final int MAX_DEPTH = 32;
  private static final Pattern OTHER_ENCODING =
      Pattern.compile("(?i)<\\?xml[^>]{1,99}encoding=[\"'](?!UTF-?(8|16))");

  private final Source source;
  private final Consumer<XmlElement> onRoot;
  private final NamespaceSupport prefixes = new NamespaceSupport();
  private final XmlElement document = new XmlElement("", "", 0, Map.of());
  private final Deque<XmlElement> open = new ArrayDeque<>();
  private @Nullable Locator locator;

  private XmlParser(Source source, Consumer<XmlElement> onRoot) {
    this.source = source;
    this.onRoot = onRoot;
    open.push(document);
  }

  /**
   * @param onRoot may refuse the file before its content is read
   */
  static XmlElement parse(byte[] content, Source source, Consumer<XmlElement> onRoot) {
    XmlParser handler = new XmlParser(source, onRoot);
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature(NO_DOCTYPE, true);
      factory.newSAXParser().parse(input(content), handler);
    } catch (SAXParseException e) {
      String cause = String.valueOf(e.getMessage());
      throw source.error(
          e.getLineNumber(),
          cause.contains(NO_DOCTYPE)
              ? "DTDs and entities are not read; delete the DOCTYPE, and write out its entities"
              : "the XML is not well formed: " + Text.quote(cause) + "; correct it");
    } catch (SAXException | IOException | ParserConfigurationException e) {
      throw new CacheException(
          "cannot parse " + source.label() + ": " + Text.quote(e.toString()) + "; save it as UTF-8",
          e);
    }
    return handler.document.children.get(0);
  }

  /** Editors change a file's encoding and leave its "UTF-8", so only another name is believed. */
  private static InputSource input(byte[] content) {
    return OTHER_ENCODING.matcher(new String(content, ISO_8859_1)).lookingAt()
        ? new InputSource(new ByteArrayInputStream(content))
        : new InputSource(new StringReader(withoutProlog(PropertiesText.decode(content))));
  }

  /**
   * Drops what people get wrong before the root, and keeps the lines: blanks above the declaration,
   * and the empty DOCTYPE that silences an editor.
   */
  private static String withoutProlog(String text) {
    int start = Math.max(0, text.indexOf('<'));
    int end = text.startsWith("<?xml", start) ? text.indexOf('>', start) + 1 : start;
    return text.substring(0, end).replaceAll("[^\r\n]", " ")
        + text.substring(end).replaceFirst("<!DOCTYPE \\w+ ?>", "");
  }

  @Override
  public void setDocumentLocator(Locator locator) {
    this.locator = locator;
  }

  @Override
  public void startElement(String uri, String localName, String tag, Attributes all) {
    int line = locator == null ? 0 : locator.getLineNumber();
    if (open.size() > MAX_DEPTH) {
      throw source.error(line, "elements nest more than " + MAX_DEPTH + " deep; close them");
    }
    prefixes.pushContext();
    Map<String, String> attributes = new LinkedHashMap<>();
    for (int i = 0; i < all.getLength(); i++) {
      String name = all.getQName(i);
      if (name.equals("xmlns") || name.startsWith("xmlns:")) {
        prefixes.declarePrefix(name.replaceFirst("xmlns:?", ""), all.getValue(i));
      } else if (!name.contains(":")) {
        attributes.put(name, all.getValue(i));
      }
    }
    String[] parts = prefixes.processName(tag, new String[3], false);
    if (parts == null) {
      throw source.error(
          line, "the prefix of " + Text.quote(tag) + " is not declared; add its xmlns attribute");
    }
    XmlElement element = new XmlElement(parts[0], parts[1], line, attributes);
    if (open.element() == document) {
      onRoot.accept(element);
    }
    open.element().children.add(element);
    open.push(element);
  }

  @Override
  public void characters(char[] characters, int start, int length) {
    open.element().characters.append(characters, start, length);
  }

  @Override
  public void endElement(String uri, String localName, String tag) {
    open.pop();
    prefixes.popContext();
  }
}
