package dev.weir.schema;

import java.io.Serializable;

/** Where a message lies in its topic. */
public record Position(int partition, long offset) implements Serializable {
  @Override
  public String toString() {
    return "partition " + partition + ", offset " + offset;
  }
}
