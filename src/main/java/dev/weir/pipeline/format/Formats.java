package dev.weir.pipeline.format;

import dev.weir.connector.OptionCheck;
import dev.weir.connector.registry.TopicFormats;
import dev.weir.pipeline.format.FormatOptions.ValueFormat;
import dev.weir.pipeline.format.change.Canal;
import dev.weir.pipeline.format.change.Debezium;
import dev.weir.pipeline.format.change.Dialect;
import dev.weir.pipeline.format.learn.Knowledge;
import dev.weir.pipeline.format.learn.TableRules;
import dev.weir.pipeline.format.learn.TableRules.Envelope;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.problem.ProblemException;
import dev.weir.schema.LayoutOptions;
import dev.weir.schema.MessageDecoder;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.types.logical.LogicalType;

/** Makes a format from a source's options. Options that are not a format's are passed over. */
public final class Formats {
  public static final List<ConfigOption<?>> KAFKA_OPTIONS = FormatOptions.KAFKA;
  public static final List<ConfigOption<?>> LOG_OPTIONS = FormatOptions.LOGS;

  private static final int MAX_ID_PARTS = 3;

  private Formats() {}

  /** A Kafka source's format, in a pipeline that keeps this machine's time zone. */
  public static Format ofKafka(Map<String, String> options) {
    return ofKafka(options, ZoneId.systemDefault());
  }

  /** A Kafka source's format; the zone is that of instants that a database wrote without one. */
  public static Format ofKafka(Map<String, String> options, ZoneId zone) {
    Configuration given = checked(options, KAFKA_OPTIONS);
    ValueFormat written = given.get(FormatOptions.VALUE_FORMAT);
    ValueFormat format = written.asText();
    refuseOptionsOfOthers(given, format);
    TableRules rules = kafkaRules(given, format);
    Map<TableId, TableSchema> initial =
        InitialSchemas.parse(given.get(FormatOptions.INITIAL_SCHEMAS, ""));
    if (format == ValueFormat.JSON) {
      List<String> idFields = idFields(given, FormatOptions.ID_FIELDS);
      return LearningFormat.ofJson(
          written.toString(), table -> rules, byId(initial, idFields), idFields);
    }
    Dialect.Factory dialect =
        format == ValueFormat.CANAL_JSON
            ? new Canal.Options(
                pattern(given, FormatOptions.DATABASE_INCLUDE),
                pattern(given, FormatOptions.TABLE_INCLUDE),
                given.get(FormatOptions.CANAL_TYPING),
                given.get(FormatOptions.TINYINT1_AS_BOOLEAN),
                given.get(FormatOptions.TIMESTAMP_AS_DATETIME) ? null : zone)
            : new Debezium.Options(given.get(FormatOptions.SCHEMA_INCLUDE));
    return LearningFormat.ofChanges(format.toString(), rules, initial, dialect);
  }

  /** Whether messages that the format cannot read are passed over. */
  public static boolean skipsUnparsed(Map<String, String> options) {
    Configuration given = checked(options, KAFKA_OPTIONS);
    return given.get(FormatOptions.ignoreErrors(given.get(FormatOptions.VALUE_FORMAT).asText()));
  }

  /** The format of logs that are flat JSON objects of strings. */
  public static Format ofLogs(Map<String, String> options) {
    Configuration given = checked(options, LOG_OPTIONS);
    LayoutOptions.Part text = new LayoutOptions.Part("", false, false, true);
    TableRules rules = rules(given, text, text, Envelope.NOTHING, FormatOptions.LOG_FIXED_TYPES);
    return LearningFormat.ofJson(
        "logs", table -> rules, Map.of(), idFields(given, FormatOptions.LOG_ID_FIELDS));
  }

  /** The format that reads topics as a Kafka catalog's tables. */
  public static Format ofCatalog(TableRules.Book topics) {
    return LearningFormat.ofJson("catalog-json", topics, Map.of(), List.of());
  }

  private static Configuration checked(Map<String, String> options, List<ConfigOption<?>> defined) {
    Map<String, String> own = new HashMap<>(options);
    own.keySet().retainAll(defined.stream().map(ConfigOption::key).toList());
    return OptionCheck.check(own, defined, List.of());
  }

  /** Left to stand, such an option would silently do nothing. */
  private static void refuseOptionsOfOthers(Configuration given, ValueFormat format) {
    for (ValueFormat other : ValueFormat.TEXTS) {
      for (String name : given.keySet()) {
        if (other != format && name.startsWith(other + ".")) {
          throw new ProblemException(
              "Option '%s' belongs to the format %s, but value.format is %s."
                  .formatted(name, other, given.get(FormatOptions.VALUE_FORMAT)));
        }
      }
    }
  }

  private static TableRules kafkaRules(Configuration given, ValueFormat format) {
    String keyFormat = given.get(FormatOptions.KEY_FORMAT);
    TopicFormats parts = SchemaParts.of(given);
    String keyPrefix = given.get(FormatOptions.KEY_PREFIX, "");
    String valuePrefix = given.get(FormatOptions.VALUE_PREFIX, "");
    boolean allText = given.get(FormatOptions.allText(format));
    var key = new LayoutOptions.Part(keyPrefix, false, false, allText, parts.key());
    var value =
        new LayoutOptions.Part(
            valuePrefix, given.get(FormatOptions.FLATTEN), false, allText, parts.value());
    if (!keyPrefix.isEmpty()) {
      var unusedChecked = new LayoutOptions(key, value, "", false, Map.of());
    }
    // A change's key repeats fields of its row, so without a prefix it has nothing to add.
    boolean keyColumns =
        keyFormat != null && (format == ValueFormat.JSON || !keyPrefix.equals(valuePrefix));
    Envelope envelope = keyColumns ? Envelope.KEY_FIELDS : Envelope.NOTHING;
    return rules(given, key, value, envelope, FormatOptions.FIXED_TYPES);
  }

  private static TableRules rules(
      Configuration given,
      LayoutOptions.Part key,
      LayoutOptions.Part value,
      Envelope envelope,
      ConfigOption<String> fixedTypes) {
    Map<String, LogicalType> fixed;
    try {
      fixed = LayoutOptions.parseFixedTypes(given.get(fixedTypes, ""));
    } catch (ProblemException e) {
      throw new ProblemException("Option '" + fixedTypes.key() + "': " + e.getMessage(), e);
    }
    checkReadable(fixedTypes, fixed);
    boolean isStatic = given.get(FormatOptions.STRATEGY) == FormatOptions.Strategy.STATIC;
    return new TableRules(key, value, envelope, "", fixed, isStatic, Knowledge.NONE);
  }

  /** Refuses types that no JSON value converts to, before any message is read. */
  static void checkReadable(ConfigOption<String> option, Map<String, LogicalType> types) {
    types.forEach(
        (name, type) -> {
          try {
            MessageDecoder.checkReadable(type);
          } catch (ProblemException e) {
            throw new ProblemException(
                "Option '%s', column `%s`: %s".formatted(option.key(), name, e.getMessage()), e);
          }
        });
  }

  private static List<String> idFields(Configuration given, ConfigOption<String> option) {
    String list = given.get(option, "");
    List<String> fields =
        list.isBlank() ? List.of() : Stream.of(list.split(",", -1)).map(String::strip).toList();
    if (fields.size() > MAX_ID_PARTS || fields.contains("")) {
      throw new ProblemException(
          "Option '%s' takes one to three fields, separated by commas.".formatted(option.key()));
    }
    return fields;
  }

  /** A topic's name is one part, dots and all; id fields give one part each. */
  private static Map<TableId, TableSchema> byId(
      Map<TableId, TableSchema> declared, List<String> idFields) {
    Map<TableId, TableSchema> tables = new LinkedHashMap<>();
    declared.forEach(
        (id, schema) -> {
          if (!idFields.isEmpty() && id.parts().size() != idFields.size()) {
            throw new ProblemException(
                "Option '%s' declares table %s, but a table's name here has a part for each of %s."
                    .formatted(FormatOptions.INITIAL_SCHEMAS.key(), id, idFields));
          }
          tables.put(idFields.isEmpty() ? TableId.of(id.toString()) : id, schema);
        });
    return tables;
  }

  private static Pattern pattern(Configuration given, ConfigOption<String> option) {
    try {
      return Pattern.compile(given.get(option, "(?s).*"));
    } catch (PatternSyntaxException e) {
      throw new ProblemException(
          "Option '%s' is no regular expression: %s.".formatted(option.key(), e.getDescription()),
          e);
    }
  }
}
