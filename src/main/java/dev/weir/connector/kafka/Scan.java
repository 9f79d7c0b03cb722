package dev.weir.connector.kafka;

import dev.weir.connector.kafka.source.ScanPlan;
import dev.weir.connector.kafka.source.ScanReport;
import dev.weir.schema.TableLayout;
import java.util.Optional;
import org.apache.flink.table.catalog.ObjectIdentifier;

/**
 * One read of a topic within a job: what it was to do, and what it has met.
 *
 * @param table the name that the statement read it by
 */
public record Scan(ObjectIdentifier table, Topic topic, ScanPlan plan, ScanReport report) {
  /** Adds what the read met to the topic's table. */
  public void learn() {
    topic.learn(report.shape());
  }

  public TableLayout layoutNow() {
    return topic.layout();
  }

  /** The catalog's own table of the topic, if the read went through that or a copy of it. */
  public Optional<String> catalogTable() {
    return Optional.ofNullable(topic.options().get(TopicOptions.COPIED_FROM))
        .or(
            () ->
                Optional.of(DatabaseVariant.plainName(table))
                    .filter(name -> plan.types() == ScanPlan.Types.INFERRED));
  }
}
