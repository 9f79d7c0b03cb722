package dev.weir.connector.kafka.client;

import java.io.Serializable;
import org.apache.kafka.common.Uuid;

/**
 * A topic as its cluster describes it.
 *
 * @param id changes when the topic is recreated; all zeros from brokers that give topics none
 */
public record TopicInfo(String name, String id, int partitions) implements Serializable {
  public boolean hasId() {
    return !id.equals(Uuid.ZERO_UUID.toString());
  }
}
