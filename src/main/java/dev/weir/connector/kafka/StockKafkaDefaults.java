package dev.weir.connector.kafka;

import java.util.HashMap;
import java.util.Map;

/** Makes a table of Flink's own Kafka connector behave like Weir's: it ends and leaves no trace. */
final class StockKafkaDefaults {
  private StockKafkaDefaults() {}

  static Map<String, String> apply(Map<String, String> options, boolean live) {
    if (!TopicOptions.isKafkaConnector(options)) {
      return options;
    }
    Map<String, String> changed = new HashMap<>(options);
    changed.put("properties.enable.auto.commit", "false");
    changed.put("properties.commit.offsets.on.checkpoint", "false");
    changed.put("properties.allow.auto.create.topics", "false");
    changed.putIfAbsent("properties.isolation.level", "read_committed");
    if (TopicOptions.APPEND_CONNECTOR.equals(options.get(TopicOptions.CONNECTOR.key()))) {
      changed.putIfAbsent("scan.startup.mode", "earliest-offset");
    }
    if (!live) {
      changed.putIfAbsent("scan.bounded.mode", "latest-offset");
    }
    return changed;
  }
}
