package dev.weir.ui.explorer;

import dev.weir.catalog.TableDescription;
import dev.weir.catalog.TopicDetails;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;

/**
 * What the Details pane shows of a topic, or of any other table.
 *
 * @param facts labels and their values, in order
 * @param settings absent where the account may not read them
 */
record Details(
    Map<String, String> facts,
    List<TopicDetails.Partition> partitions,
    Optional<Map<String, String>> settings) {

  static Details of(TopicDetails topic) {
    Map<String, String> facts = new LinkedHashMap<>();
    put(facts, "details.partitions", Words.number(topic.partitions().size()));
    long span = topic.offsetSpan();
    put(facts, "details.messages", span == 0 ? "0" : Words.get("details.atmost", span));
    Map<String, String> config = topic.config().orElse(Map.of());
    String policy = config.getOrDefault("cleanup.policy", "");
    put(facts, "details.cleanup", policy);
    if (policy.contains("delete")) {
      put(facts, "details.retention", retention(config.getOrDefault("retention.ms", "")));
    }
    put(facts, "details.timestamps", config.getOrDefault("message.timestamp.type", ""));
    put(facts, "details.id", topic.id());
    return new Details(facts, topic.partitions(), topic.config());
  }

  static Details of(TableDescription table) {
    Map<String, String> facts = new LinkedHashMap<>();
    put(facts, "details.kind", Words.get(table.query().isEmpty() ? "kind.table" : "kind.view"));
    put(facts, "details.columns", Words.number(table.fields().size()));
    put(facts, "details.primarykey", String.join(", ", table.primaryKey()));
    put(facts, "details.partitionkeys", String.join(", ", table.partitionKeys()));
    put(facts, "column.comment", table.comment());
    return new Details(facts, List.of(), Optional.of(table.options()));
  }

  private static String retention(String millis) {
    long duration = NumberUtils.toLong(millis);
    if (duration < 0) {
      return Words.get("details.forever");
    }
    return duration < 1000 ? "" : DurationFormatUtils.formatDurationWords(duration, true, true);
  }

  private static void put(Map<String, String> facts, String key, String value) {
    if (!value.isEmpty()) {
      facts.put(Words.get(key), value);
    }
  }
}
