package dev.weir.connector.kafka.client;

import java.io.Serializable;

/**
 * Offsets to read in one partition. Their span is no message count: offsets have gaps.
 *
 * @param end exclusive, or {@link #ENDLESS}
 * @param fromEarliest whether the start only means "the oldest there is", so that retention may
 *     move it before the read begins
 */
public record PartitionRange(int partition, long start, long end, boolean fromEarliest)
    implements Serializable {
  public static final long ENDLESS = Long.MAX_VALUE;

  public boolean isEmpty() {
    return start >= end;
  }

  public long span() {
    return Math.max(0, end - start);
  }

  /** The part of this range that lies within the given offsets. */
  public PartitionRange within(long from, long until) {
    return new PartitionRange(
        partition, Math.max(start, from), Math.min(end, until), fromEarliest && from <= start);
  }

  public PartitionRange endless() {
    return new PartitionRange(partition, start, ENDLESS, fromEarliest);
  }
}
