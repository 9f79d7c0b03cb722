package dev.weir.connector.kafka;

import dev.weir.connector.kafka.source.ScanPlan;
import dev.weir.connector.kafka.source.ScanReport;
import dev.weir.schema.TableLayout;

/** One read of a topic within a job: what it was to do, and what it has met. */
public record Scan(Topic topic, ScanPlan plan, ScanReport report) {
  /** Adds what the read met to the topic's table, and returns the columns that it has now. */
  public TableLayout learn() {
    topic.learn(report.shape());
    return topic.layout();
  }
}
