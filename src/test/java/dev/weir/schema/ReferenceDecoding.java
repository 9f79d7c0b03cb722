package dev.weir.schema;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.Row;

/**
 * The rows of a message, worked out slowly with Jackson and java.time. Values are compared in a
 * form that keeps every digit, so a rounded value cannot pass.
 */
public final class ReferenceDecoding {
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  /** A parsed value; a container's text is its source. */
  public record Node(JsonToken token, String text, Map<String, Node> fields, List<Node> items) {
    boolean isObject() {
      return token == JsonToken.START_OBJECT;
    }
  }

  private ReferenceDecoding() {}

  public static Optional<Node> parse(ByteBuffer bytes) {
    try {
      String text = StandardCharsets.UTF_8.newDecoder().decode(bytes.duplicate()).toString();
      String source = text.replaceFirst("^\uFEFF", "");
      try (JsonParser parser = JSON.createParser(source)) {
        Node node = parser.nextToken() == null ? null : read(parser, source);
        return parser.nextToken() == null ? Optional.ofNullable(node) : Optional.empty();
      }
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }

  private static Node read(JsonParser parser, String source) throws IOException {
    JsonToken token = parser.currentToken();
    if (!token.isStructStart()) {
      // Half a surrogate pair has no UTF-8 form, so it stays an escape.
      String text =
          Pattern.compile("\\p{Cs}")
              .matcher(parser.getText())
              .replaceAll(half -> "\\\\u%04x".formatted((int) half.group().charAt(0)));
      return new Node(token, text, Map.of(), List.of());
    }
    int start = (int) parser.currentLocation().getCharOffset() - 1;
    Map<String, Node> fields = new LinkedHashMap<>();
    List<Node> items = new ArrayList<>();
    while (!parser.nextToken().isStructEnd()) {
      if (token == JsonToken.START_ARRAY) {
        items.add(read(parser, source));
      } else {
        String name = parser.currentName();
        parser.nextToken();
        fields.put(name, read(parser, source));
      }
    }
    String text = source.substring(start, (int) parser.currentLocation().getCharOffset());
    return new Node(
        token, text.replaceAll("(\"(?:[^\"\\\\]|\\\\.)*+\")|[ \\t\\r\\n]", "$1"), fields, items);
  }

  /** The objects that a message's value stands for; one null for a value that is not parsed. */
  public static List<Node> objects(Message message) {
    if (!message.hasValue()) {
      return List.of();
    }
    Node value = parse(message.value()).orElse(null);
    if (value != null && value.isObject()) {
      return List.of(value);
    }
    return value != null
            && value.token == JsonToken.START_ARRAY
            && value.items.stream().allMatch(Node::isObject)
        ? value.items
        : Arrays.asList((Node) null);
  }

  public static List<List<Object>> rows(
      Message message, TableLayout layout, List<TableColumn> columns) {
    Node key =
        message.hasKey() && !layout.wholeKey()
            ? parse(message.key()).filter(Node::isObject).orElse(null)
            : null;
    boolean flatten = layout.options().value().flatten();
    List<List<Object>> rows = new ArrayList<>();
    for (Node value : objects(message)) {
      List<Object> row = new ArrayList<>();
      for (TableColumn column : columns) {
        row.add(
            switch (column.origin()) {
              case KEY -> field(key, column, false);
              case VALUE -> field(value, column, flatten);
              case RAW_KEY -> key == null && message.hasKey() ? raw(message.key(), column) : null;
              case RAW_VALUE -> value == null ? raw(message.value(), column) : null;
              case PARTITION -> canonical(message.partition());
              case OFFSET -> canonical(message.offset());
              case TIMESTAMP -> Instant.ofEpochMilli(message.timestamp());
            });
      }
      rows.add(row);
    }
    return rows;
  }

  private static Object raw(ByteBuffer part, TableColumn column) {
    byte[] bytes = Message.bytes(part);
    return column.type().is(LogicalTypeRoot.VARBINARY)
        ? canonical(bytes)
        : new String(bytes, StandardCharsets.UTF_8);
  }

  private static Object field(Node object, TableColumn column, boolean flatten) {
    Node node = object;
    for (String name : column.path()) {
      node = node == null ? null : node.fields.get(name);
    }
    boolean inOtherColumns =
        flatten
            && node != null
            && node.isObject()
            && !(node.fields.isEmpty() && column.type().is(LogicalTypeRoot.VARCHAR));
    return inOtherColumns ? null : expected(node, column.type());
  }

  private static Object expected(Node node, LogicalType type) {
    if (node == null || node.token == JsonToken.VALUE_NULL) {
      return null;
    }
    String iso = node.text.replace(' ', 'T');
    return switch (type.getTypeRoot()) {
      case VARCHAR -> node.text;
      case BOOLEAN -> node.token.isBoolean() ? (Object) Boolean.valueOf(node.text) : "no boolean";
      case BIGINT, DOUBLE, DECIMAL ->
          !node.token.isNumeric()
              ? "no number"
              : node.text.matches("NaN|-?Infinity")
                  ? node.text
                  : canonical(new BigDecimal(node.text));
      case DATE -> LocalDate.parse(iso);
      case TIMESTAMP_WITHOUT_TIME_ZONE ->
          LocalDateTime.parse(iso.contains("T") ? iso : iso + "T00:00");
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          OffsetDateTime.parse(iso.replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2")).toInstant();
      case ARRAY ->
          node.token != JsonToken.START_ARRAY
              ? "no array"
              : node.items.stream()
                  .map(item -> expected(item, ((ArrayType) type).getElementType()))
                  .toList();
      case ROW ->
          !node.isObject() || !((RowType) type).getFieldNames().containsAll(node.fields.keySet())
              ? "no such row"
              : ((RowType) type)
                  .getFields().stream()
                      .map(f -> expected(node.fields.get(f.getName()), f.getType()))
                      .toList();
      default -> throw new AssertionError("Never inferred: " + type);
    };
  }

  /** One of Flink's external values in the form that {@link #rows} gives. */
  public static Object canonical(Object value) {
    if (value instanceof Double number) {
      return Double.isFinite(number)
          ? canonical(new BigDecimal(NumberOutput.toString(number, true)))
          : number.toString();
    } else if (value instanceof Number number) {
      return new BigDecimal(number.toString()).stripTrailingZeros();
    } else if (value instanceof byte[] bytes) {
      return "bytes " + HexFormat.of().formatHex(bytes);
    } else if (value instanceof Object[] items) {
      return Arrays.stream(items).map(ReferenceDecoding::canonical).toList();
    } else if (value instanceof Row row) {
      return IntStream.range(0, row.getArity()).mapToObj(i -> canonical(row.getField(i))).toList();
    }
    return value;
  }
}
