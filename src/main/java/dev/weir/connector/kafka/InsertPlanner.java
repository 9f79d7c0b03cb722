package dev.weir.connector.kafka;

import static dev.weir.connector.kafka.sink.WritePlan.Envelope.ABSENT;

import dev.weir.connector.kafka.client.KeyPlacement;
import dev.weir.connector.kafka.sink.MessageField;
import dev.weir.connector.kafka.sink.WritePlan;
import dev.weir.connector.kafka.source.HeaderColumn;
import dev.weir.problem.Notices;
import dev.weir.problem.ProblemException;
import dev.weir.problem.Suggestions;
import dev.weir.schema.Facts;
import dev.weir.schema.Message;
import dev.weir.schema.PartEncoder;
import dev.weir.schema.TableColumn;
import dev.weir.schema.TableColumn.Origin;
import dev.weir.schema.TableLayout;
import dev.weir.schema.Trait;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/**
 * Plans one INSERT. The rows keep the query's types, since a cast to the column's would round; the
 * column widens when it is next read.
 */
final class InsertPlanner {
  /** The start of a JSON object, which may follow a registry's frame. */
  private static final Pattern OBJECT = Pattern.compile("(?s)(\\x00.{4})?\\{");

  private static final Pattern SPACED = Pattern.compile(OBJECT + "\"[^\"]*\": ");

  private final Topic topic;
  private final TableLayout layout;
  private final boolean frozen;
  private final TopicInsert.Query query;
  private final boolean upsert;
  private final List<LogicalType> types;
  private final Map<TableColumn, MessageField> fields = new LinkedHashMap<>();
  private final List<TableColumn> checked = new ArrayList<>();
  private int partition = ABSENT;
  private int timestamp = ABSENT;
  private int headers = ABSENT;

  /** A frozen table, one that a user created, takes no new columns and never widens. */
  InsertPlanner(Topic topic, TableLayout layout, boolean frozen, TopicInsert.Query query) {
    this.topic = topic;
    this.layout = layout;
    this.frozen = frozen;
    this.query = query;
    upsert = frozen ? layout.upsert() : layout.options().upsert();
    types = new ArrayList<>(query.row().getChildren());
  }

  /** The topic's columns that the query's fill, in the query's order. */
  List<String> names() {
    return isListed()
        ? query.listed()
        : new InsertColumns(layout).filledBy(query.row().getFieldNames());
  }

  WritePlan plan(ZoneId zone) {
    List<String> names = names();
    if (names.size() != types.size()) {
      throw new ProblemException(
          "The column list and the rows differ in length: %d and %d."
              .formatted(names.size(), types.size()));
    }
    for (int at = 0; at < names.size(); at++) {
      if (names.indexOf(names.get(at)) < at) {
        throw new ProblemException("Column `" + names.get(at) + "` is named twice.");
      }
      place(names.get(at), at);
    }
    requireKey();
    // A key is hashed as bytes, so its fields go in the topic's order, whatever the statement's.
    List<MessageField> ordered =
        Stream.concat(layout.columns().stream(), fields.keySet().stream())
            .distinct()
            .filter(fields::containsKey)
            .map(fields::get)
            .toList();
    boolean keyed = ordered.stream().anyMatch(field -> field.origin().isKey());
    return new WritePlan(
        topic.cluster().properties(),
        topic.info(),
        layout,
        types,
        ordered,
        hasSpacedKeys(),
        keyed ? topic.keyPlacement() : KeyPlacement.MURMUR2,
        keyed ? topic.encoder(true) : PartEncoder.PLAIN,
        valueEncoder(),
        new WritePlan.Envelope(partition, isListed(), timestamp, headers),
        checked,
        upsert,
        zone);
  }

  /** JSON among framed values would stop the topic's consumers. */
  private PartEncoder valueEncoder() {
    PartEncoder encoder = topic.encoder(false);
    if (encoder.label().isEmpty()
        && topic.unparsedInSample().framed() > 0
        && !layout.shape().value().objects().facts().hasValues()
        && fields.keySet().stream().anyMatch(column -> column.origin() == Origin.VALUE)) {
      throw new ProblemException(
          "Fields cannot be written. " + topic.unparsedInSample().framingNote(topic.info().name()));
    }
    return encoder;
  }

  /** Python writes {"id": 1}. Without the space, Kafka would take it for another key. */
  private boolean hasSpacedKeys() {
    if (layout.shape().key().neverMet()
        || fields.keySet().stream().noneMatch(column -> column.origin() == Origin.KEY)) {
      return false;
    }
    List<String> keys =
        topic.sample().stream()
            .map(Message::key)
            .filter(Objects::nonNull)
            .map(key -> new String(Message.bytes(key), StandardCharsets.ISO_8859_1))
            .filter(key -> OBJECT.matcher(key).lookingAt())
            .toList();
    return 2 * keys.stream().filter(key -> SPACED.matcher(key).lookingAt()).count() > keys.size();
  }

  private boolean isListed() {
    return !query.listed().isEmpty();
  }

  private void place(String name, int at) {
    LogicalType type = types.get(at);
    if (name.equals(HeaderColumn.nameIn(layout))) {
      require(HeaderColumn.canBeWrittenFrom(type), name, at, "a MAP of text or bytes");
      headers = at;
      return;
    } else if (frozen && layout.column(name).isEmpty()) {
      throw new ProblemException(
          "Column `%s` not found.%s"
              .formatted(
                  name,
                  Suggestions.didYouMean(
                      name, layout.columns().stream().map(TableColumn::name).toList())));
    }
    TableColumn column = layout.locate(name, type.copy(true));
    switch (column.origin()) {
      case OFFSET -> {
        if (isListed()) {
          throw new ProblemException(
              "The broker gives each message its `offset`. Leave that column out.");
        }
      }
      case PARTITION -> {
        require(type.is(LogicalTypeFamily.INTEGER_NUMERIC), name, at, "an integer");
        partition = at;
      }
      case TIMESTAMP -> {
        require(type.is(LogicalTypeFamily.TIMESTAMP), name, at, "a TIMESTAMP");
        // Between partitions the latest timestamp wins, so a key's new row must not look old.
        timestamp = upsert && !isListed() ? ABSENT : at;
      }
      case RAW_KEY, RAW_VALUE -> {
        require(
            type.isAnyOf(LogicalTypeFamily.CHARACTER_STRING, LogicalTypeFamily.BINARY_STRING),
            name,
            at,
            "STRING or BYTES");
        addField(column, at);
      }
      case KEY, VALUE -> addField(column, at);
    }
  }

  private void require(boolean fits, String name, int at, String wanted) {
    if (!fits && !query.nulls().contains(at)) {
      throw new ProblemException(
          "`%s` takes %s, not %s. CAST it."
              .formatted(name, wanted, types.get(at).asSummaryString()));
    }
  }

  private void addField(TableColumn column, int at) {
    LogicalType type = InsertColumns.named(types.get(at), column.type());
    if (InsertColumns.hasUnnamedFields(type)) {
      throw new ProblemException(
          "The ROW for `%s` does not name its fields. Write CAST(ROW(…) AS ROW<name TYPE, …>)."
              .formatted(column.name()));
    }
    types.set(at, type);
    Facts met = layout.shapeOf(column).facts();
    boolean known = layout.columns().contains(column);
    if (known
        && (frozen || column.declared() || (met.hasValues() && !widens(column.type(), type)))) {
      checked.add(column);
    } else if (!known && !column.path().isEmpty() && !layout.shape().value().neverMet()) {
      Notices.post(
          "`%s` is new to topic '%s'.%s"
              .formatted(
                  column.name(),
                  topic.info().name(),
                  Suggestions.didYouMean(
                      column.name(), layout.columns().stream().map(TableColumn::name).toList())));
    }
    Set<Trait> habits = met.hasValues() ? met.traits() : query.habits().apply(at);
    fields.put(column, new MessageField(at, column.origin(), column.path(), Set.copyOf(habits)));
  }

  /** Whether the column can take any such value without turning into text. */
  private static boolean widens(LogicalType column, LogicalType given) {
    return column.isAnyOf(LogicalTypeFamily.CHARACTER_STRING, LogicalTypeFamily.BINARY_STRING)
        || column.getTypeRoot() == given.getTypeRoot()
        || Stream.of(LogicalTypeFamily.NUMERIC, LogicalTypeFamily.TIMESTAMP)
            .anyMatch(family -> column.is(family) && given.is(family))
        || (column.is(LogicalTypeRoot.ROW) && given.is(LogicalTypeRoot.MAP));
  }

  private void requireKey() {
    if (!upsert) {
      return;
    }
    boolean whole = fields.keySet().stream().anyMatch(column -> column.origin() == Origin.RAW_KEY);
    boolean any = fields.keySet().stream().anyMatch(column -> column.origin().isKey());
    if (!any
        || (!whole && !layout.wholeKey() && !fields.keySet().containsAll(layout.keyColumns()))) {
      List<String> names = layout.keyColumns().stream().map(TableColumn::name).toList();
      throw new ProblemException(
          "Topic '%s' is compacted, so each row needs its key%s."
              .formatted(
                  topic.info().name(), names.isEmpty() ? "" : ": " + String.join(", ", names)));
    }
  }
}
