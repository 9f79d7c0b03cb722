package dev.weir.connector.kafka;

import static dev.weir.connector.kafka.KafkaCatalogOptions.BOOTSTRAP_SERVERS;
import static dev.weir.connector.kafka.KafkaCatalogOptions.CLIENT_PREFIX;
import static dev.weir.connector.kafka.KafkaCatalogOptions.COMPACTED_AS_UPSERT;
import static dev.weir.connector.kafka.KafkaCatalogOptions.KEY_PREFIX;
import static dev.weir.connector.kafka.KafkaCatalogOptions.RAW_FIELD_NAME;
import static dev.weir.connector.kafka.KafkaCatalogOptions.SAMPLE_SIZE;
import static dev.weir.connector.kafka.KafkaCatalogOptions.VALUE_PREFIX;
import static org.apache.flink.configuration.ConfigOptions.key;

import dev.weir.connector.OptionCheck;
import dev.weir.connector.kafka.KafkaCatalogOptions.Format;
import dev.weir.connector.kafka.KafkaCatalogOptions.TimestampStandard;
import dev.weir.connector.registry.RegistrySettings;
import dev.weir.connector.registry.TopicFormats;
import dev.weir.problem.ProblemException;
import dev.weir.schema.LayoutOptions;
import dev.weir.schema.TableColumn;
import dev.weir.schema.TableLayout;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.kafka.common.config.TopicConfig;

/** The options of one topic's table: what SHOW CREATE TABLE prints and OPTIONS hints change. */
public final class TopicOptions {
  public static final String APPEND_CONNECTOR = "kafka";
  public static final String UPSERT_CONNECTOR = "upsert-kafka";

  public static final ConfigOption<String> CONNECTOR = text("connector");
  public static final ConfigOption<String> TOPIC = text("topic");
  public static final ConfigOption<Boolean> FLATTEN =
      flag("value.json.infer-schema.flatten-nested-columns.enable");
  public static final ConfigOption<Boolean> NESTED_AS_ROW =
      flag("value.json.infer-schema.nested-as-row");
  public static final ConfigOption<Boolean> PRIMITIVE_AS_STRING =
      flag("value.json.infer-schema.primitive-as-string");

  /** Declared types by column name, such as {@code value_id BIGINT, key_region STRING}. */
  public static final ConfigOption<String> FIXED_TYPES =
      text("value.json.infer-schema.fixed-types");

  /** Set on a table made with LIKE: the catalog table whose undeclared types it froze. */
  public static final ConfigOption<String> COPIED_FROM = text("copied-from");

  /** Set for a statement that uses the headers column. */
  public static final ConfigOption<Boolean> WITH_HEADERS = flag("with-headers");

  public static final ConfigOption<TimestampStandard> TIMESTAMP_STANDARD =
      key("value.json.timestamp-format.standard")
          .enumType(TimestampStandard.class)
          .defaultValue(TimestampStandard.SQL);

  private static final ConfigOption<Boolean> KEY_PRIMITIVE_AS_STRING =
      flag("key.json.infer-schema.primitive-as-string");
  private static final ConfigOption<Format> VALUE_FORMAT =
      key("value.format").enumType(Format.class).defaultValue(Format.JSON);
  private static final ConfigOption<String> KEY_FORMAT = text("key.format");
  private static final ConfigOption<String> KEY_FIELDS = text("key.fields");
  private static final ConfigOption<String> FIELDS_INCLUDE = text("value.fields-include");

  /** The options that decide which columns a table has. */
  public static final List<ConfigOption<?>> SHAPING =
      Stream.concat(
              Stream.of(
                  FLATTEN,
                  NESTED_AS_ROW,
                  PRIMITIVE_AS_STRING,
                  FIXED_TYPES,
                  KEY_PRIMITIVE_AS_STRING,
                  KEY_PREFIX,
                  VALUE_PREFIX,
                  RAW_FIELD_NAME,
                  COMPACTED_AS_UPSERT,
                  SAMPLE_SIZE,
                  KEY_FORMAT,
                  VALUE_FORMAT,
                  TopicFormats.KEEP_UNREADABLE),
              TopicFormats.FILE_OPTIONS.stream())
          .toList();

  private static final List<ConfigOption<?>> ALL =
      Stream.of(
              SHAPING,
              ScanOptions.ALL,
              RegistrySettings.OPTIONS,
              List.<ConfigOption<?>>of(
                  CONNECTOR,
                  TOPIC,
                  COPIED_FROM,
                  WITH_HEADERS,
                  BOOTSTRAP_SERVERS,
                  KEY_FIELDS,
                  FIELDS_INCLUDE,
                  TIMESTAMP_STANDARD))
          .flatMap(List::stream)
          .toList();

  /** Printed even at their defaults, as the manual has them. */
  private static final List<ConfigOption<?>> ALWAYS_SHOWN =
      List.of(VALUE_FORMAT, VALUE_PREFIX, FLATTEN, PRIMITIVE_AS_STRING);

  private static final int MAX_SAMPLE_SIZE = 1_000_000;

  private final Configuration options;

  public TopicOptions(Map<String, String> tableOptions) {
    options =
        OptionCheck.check(
            FormatOptions.withFormats(tableOptions),
            ALL,
            List.of(CLIENT_PREFIX, "scan.watermark."));
    String unusedServers = OptionCheck.required(options, BOOTSTRAP_SERVERS);
    if (sampleSize() < 1 || sampleSize() > MAX_SAMPLE_SIZE) {
      throw new ProblemException(
          "Option '%s' must be from 1 to %,d.".formatted(SAMPLE_SIZE.key(), MAX_SAMPLE_SIZE));
    }
    if (!options.get(KEY_FORMAT, "json").matches("json|raw|auto")
        || !options.get(FIELDS_INCLUDE, "EXCEPT_KEY").equals("EXCEPT_KEY")) {
      throw new ProblemException(
          "A topic's table has 'key.format' = 'json', 'raw' or 'auto', and 'value.fields-include' = 'EXCEPT_KEY'.");
    }
    LayoutOptions unusedLayout = layoutOptions(false);
  }

  /** A topic's options in a catalog; the overrides are table options. */
  static TopicOptions ofCatalog(
      Configuration catalog, String topic, Map<String, String> overrides) {
    Configuration table = new Configuration();
    KafkaCatalogOptions.clientProperties(catalog.toMap())
        .forEach((name, value) -> table.setString(CLIENT_PREFIX + name, value));
    table.set(TOPIC, topic);
    table.set(KEY_PREFIX, catalog.get(KEY_PREFIX));
    table.set(VALUE_PREFIX, catalog.get(VALUE_PREFIX));
    table.set(RAW_FIELD_NAME, catalog.get(RAW_FIELD_NAME));
    table.set(COMPACTED_AS_UPSERT, catalog.get(COMPACTED_AS_UPSERT));
    table.set(SAMPLE_SIZE, catalog.get(SAMPLE_SIZE));
    table.set(FLATTEN, catalog.get(KafkaCatalogOptions.FLATTEN));
    table.set(NESTED_AS_ROW, catalog.get(KafkaCatalogOptions.NESTED_AS_ROW));
    table.set(PRIMITIVE_AS_STRING, catalog.get(KafkaCatalogOptions.PRIMITIVE_AS_STRING));
    table.set(KEY_PRIMITIVE_AS_STRING, catalog.get(KafkaCatalogOptions.PRIMITIVE_AS_STRING));
    table.set(TIMESTAMP_STANDARD, catalog.get(KafkaCatalogOptions.TIMESTAMP_STANDARD));
    FormatOptions.ofTopic(catalog, topic).forEach(table::setString);
    overrides.forEach(table::setString);
    return new TopicOptions(table.toMap());
  }

  /** Whether a table's options are these. Flink's own Kafka connector has no value prefix. */
  public static boolean recognises(Map<String, String> tableOptions) {
    return isKafkaConnector(tableOptions) && tableOptions.containsKey(VALUE_PREFIX.key());
  }

  public static boolean isKafkaConnector(Map<String, String> tableOptions) {
    String connector = tableOptions.get(CONNECTOR.key());
    return APPEND_CONNECTOR.equals(connector) || UPSERT_CONNECTOR.equals(connector);
  }

  public <T> T get(ConfigOption<T> option) {
    return options.get(option);
  }

  public boolean has(ConfigOption<?> option) {
    return options.contains(option);
  }

  public String topic() {
    return OptionCheck.required(options, TOPIC);
  }

  public int sampleSize() {
    return options.get(SAMPLE_SIZE);
  }

  /** Secrets in here are still references. */
  public Map<String, String> toMap() {
    return options.toMap();
  }

  ScanOptions scan() {
    return new ScanOptions(options);
  }

  boolean asksPolicy() {
    return !has(CONNECTOR) && get(COMPACTED_AS_UPSERT);
  }

  /** Asks for the topic's settings only if the options leave it to them. */
  public boolean readsAsUpsert(Supplier<Optional<Map<String, String>>> topicConfig) {
    return asksPolicy()
        ? topicConfig.get().filter(TopicOptions::isCompacted).isPresent()
        : UPSERT_CONNECTOR.equals(get(CONNECTOR));
  }

  public static boolean isCompacted(Map<String, String> topicConfig) {
    return topicConfig
        .getOrDefault(TopicConfig.CLEANUP_POLICY_CONFIG, "")
        .contains(TopicConfig.CLEANUP_POLICY_COMPACT);
  }

  public LayoutOptions layoutOptions(boolean upsert) {
    return new LayoutOptions(
        new LayoutOptions.Part(get(KEY_PREFIX), false, false, get(KEY_PRIMITIVE_AS_STRING)),
        new LayoutOptions.Part(
            get(VALUE_PREFIX), get(FLATTEN), get(NESTED_AS_ROW), get(PRIMITIVE_AS_STRING)),
        get(RAW_FIELD_NAME),
        upsert,
        LayoutOptions.parseFixedTypes(options.get(FIXED_TYPES, "")));
  }

  /** The options as the table of this layout shows them. */
  Map<String, String> describing(TableLayout layout) {
    Map<String, String> shown = new TreeMap<>(options.toMap());
    for (ConfigOption<?> option : ALL) {
      if (option.hasDefaultValue() && option.defaultValue().equals(options.get(option))) {
        shown.remove(option.key());
      }
    }
    ALWAYS_SHOWN.forEach(option -> shown.put(option.key(), options.get(option).toString()));
    shown.put(CONNECTOR.key(), layout.upsert() ? UPSERT_CONNECTOR : APPEND_CONNECTOR);
    if (!layout.keyColumns().isEmpty()) {
      if (!TopicFormats.AUTO.equals(get(KEY_FORMAT))) {
        shown.put(KEY_FORMAT.key(), layout.wholeKey() ? "raw" : "json");
      }
      shown.put(KEY_PREFIX.key(), get(KEY_PREFIX));
      shown.put(FIELDS_INCLUDE.key(), "EXCEPT_KEY");
      if (!layout.upsert()) {
        shown.put(
            KEY_FIELDS.key(),
            layout.keyColumns().stream().map(TableColumn::name).collect(Collectors.joining(";")));
      }
    }
    return shown;
  }

  private static ConfigOption<String> text(String name) {
    return key(name).stringType().noDefaultValue();
  }

  private static ConfigOption<Boolean> flag(String name) {
    return key(name).booleanType().defaultValue(false);
  }
}
