package dev.weir.testing.odps;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.util.Preconditions;

/** A table of the stand-in. Values are as {@link RecordCodec} describes them. */
public final class StoredTable {
  private static final Pattern COLUMN =
      Pattern.compile("(?is)(`(?:[^`]|``)+`|\\w+) (.+?)( NOT NULL)?(?: COMMENT '(.*)')?");
  private static final AtomicLong CLOCK = new AtomicLong(1_700_000_000);

  /** Names and comments are unquoted. */
  public record Col(String name, String type, boolean nullable, String comment) {}

  /** One state of a partition. A change makes another. */
  record Data(List<List<Object>> rows, long modified, Map<String, byte[]> bodies) {}

  public final List<Col> columns;
  public final List<Col> keys;
  public volatile String type = "MANAGED_TABLE";
  public volatile String comment = "";
  public volatile int lifecycle = -1;
  public volatile boolean delta;
  public volatile long bytesPerRow = 20;

  /** By name, such as ds=1,hh=2. A table without keys has one, whose name is empty. */
  final NavigableMap<String, Data> partitions = new ConcurrentSkipListMap<>();

  StoredTable(String columns, String keys) {
    this.columns = parse(columns);
    this.keys = parse(keys);
    if (this.keys.isEmpty()) {
      append("", List.of());
    }
  }

  private static List<Col> parse(String list) {
    List<Col> parsed = new ArrayList<>();
    for (String text : list.isEmpty() ? List.<String>of() : WireType.split(list)) {
      Matcher column = COLUMN.matcher(text);
      Preconditions.checkArgument(column.matches(), "Cannot parse the column %s", text);
      parsed.add(
          new Col(
              unquote(column.group(1)),
              column.group(2).replace("`", "").toLowerCase(Locale.ROOT),
              column.group(3) == null,
              unescape(column.group(4))));
    }
    return parsed;
  }

  static String unquote(String name) {
    return name.replaceAll("^`|`$", "").replace("``", "`");
  }

  static String unescape(String literal) {
    return literal == null ? "" : org.apache.commons.text.StringEscapeUtils.unescapeJava(literal);
  }

  /** Creates the partition if need be. */
  public StoredTable put(String partition, List<?>... rows) {
    append(partition, Stream.of(rows).<List<Object>>map(ArrayList::new).toList());
    return this;
  }

  public synchronized void append(String partition, List<List<Object>> rows) {
    replace(partition, Stream.concat(rows(partition).stream(), rows.stream()).toList());
  }

  public synchronized void replace(String partition, List<List<Object>> rows) {
    partitions.put(partition, new Data(rows, CLOCK.incrementAndGet(), new ConcurrentHashMap<>()));
  }

  public List<List<Object>> rows(String partition) {
    Data data = partitions.get(partition);
    return data == null ? List.of() : data.rows;
  }

  /** Each row as its partition and its values, such as {@code ds=1[7, x]}. */
  public List<String> contents() {
    return partitions.entrySet().stream()
        .flatMap(p -> p.getValue().rows.stream().map(row -> p.getKey() + row))
        .toList();
  }

  RecordCodec codec() {
    return new RecordCodec(columns.stream().map(column -> WireType.parse(column.type)).toList());
  }

  ObjectNode schema() {
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    Map.of("columns", columns, "partitionKeys", keys)
        .forEach(
            (name, list) -> {
              ArrayNode array = schema.putArray(name);
              list.forEach(
                  column ->
                      array
                          .addObject()
                          .put("name", column.name)
                          .put("type", column.type)
                          .put("comment", column.comment)
                          .put("isNullable", column.nullable)
                          .put("nullable", column.nullable));
            });
    return schema;
  }
}
