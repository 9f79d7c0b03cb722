package dev.weir.connector.kafka.sink;

import dev.weir.connector.kafka.client.KeyPlacement;
import dev.weir.connector.kafka.client.TopicInfo;
import dev.weir.schema.PartEncoder;
import dev.weir.schema.TableColumn;
import dev.weir.schema.TableLayout;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.LogicalType;

/**
 * Everything that a job needs to write rows to a topic.
 *
 * @param client the Kafka client's properties, secrets included
 * @param types those of the rows' columns
 * @param spacedKeys whether a key has a space after each colon and comma
 * @param keys turns the JSON of a key into the topic's format, as {@code values} does for a value
 * @param checked the table's columns that a row's value may not fit
 * @param upsert whether every message needs a key, and a delete is a tombstone
 */
public record WritePlan(
    Map<String, String> client,
    TopicInfo topic,
    TableLayout layout,
    List<LogicalType> types,
    List<MessageField> fields,
    boolean spacedKeys,
    KeyPlacement placement,
    PartEncoder keys,
    PartEncoder values,
    Envelope envelope,
    List<TableColumn> checked,
    boolean upsert,
    ZoneId zone)
    implements Serializable {

  /**
   * The places in a row of what is neither key nor value; each may be {@link #ABSENT}.
   *
   * @param pinned whether the partition is an order, and not just where a copied row came from
   */
  public record Envelope(int partition, boolean pinned, int timestamp, int headers)
      implements Serializable {
    public static final int ABSENT = -1;
  }

  @Override
  public String toString() {
    return "Write to topic " + topic.name();
  }
}
