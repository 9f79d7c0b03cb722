package dev.weir.connector.kafka;

import dev.weir.connector.registry.RegistrySettings;
import dev.weir.connector.registry.TopicFormats;
import dev.weir.problem.ProblemException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;

/** The options of a catalog, or of a table, that say where its topics' schemas are. */
public final class FormatOptions {
  /**
   * Goes before a topic's name and one of its options, as in {@code
   * topic.orders.value.schema-file}.
   */
  public static final String TOPIC_PREFIX = "topic.";

  private static final List<String> FORMATS = List.of("key.format", "value.format");

  private FormatOptions() {}

  /** Checks a catalog's options without asking a registry or reading a file. */
  static void validate(Map<String, String> catalog) {
    var unusedChecked = RegistrySettings.in(catalog);
    List<String> endings =
        TopicFormats.FILE_OPTIONS.stream().map(option -> "." + option.key()).toList();
    for (String name : catalog.keySet()) {
      if (name.startsWith(TOPIC_PREFIX)
          && endings.stream().noneMatch(name.substring(TOPIC_PREFIX.length())::endsWith)) {
        throw new ProblemException(
            "Unknown option '%s'. After 'topic.NAME' comes one of %s."
                .formatted(name, String.join(", ", endings)));
      }
    }
  }

  /** Those of a catalog's options that one topic's table takes over. */
  static Map<String, String> ofTopic(Configuration catalog, String topic) {
    Map<String, String> all = catalog.toMap();
    Map<String, String> table = new HashMap<>();
    if (catalog.get(KafkaCatalogOptions.FORMAT) == KafkaCatalogOptions.Format.AUTO) {
      RegistrySettings.in(all).ifPresent(registry -> table.putAll(registry.options()));
    }
    for (ConfigOption<?> option : TopicFormats.FILE_OPTIONS) {
      Optional.ofNullable(all.get(TOPIC_PREFIX + topic + "." + option.key()))
          .ifPresent(value -> table.put(option.key(), value));
    }
    return table;
  }

  /** A part whose format is not given goes by the schemas, if there are any for it. */
  static Map<String, String> withFormats(Map<String, String> table) {
    Map<String, String> filled = new HashMap<>(table);
    for (String format : FORMATS) {
      if (table.containsKey(RegistrySettings.URL.key())
          || table.containsKey(format.replace("format", "schema-file"))) {
        filled.putIfAbsent(format, TopicFormats.AUTO);
      }
    }
    return filled;
  }

  /** Whether the option's value is the path of a file. */
  public static boolean namesFile(String option) {
    return option.endsWith(".schema-file")
        || (option.startsWith(RegistrySettings.PREFIX) && option.endsWith(".location"));
  }
}
