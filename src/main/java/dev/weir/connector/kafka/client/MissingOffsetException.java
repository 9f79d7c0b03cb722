package dev.weir.connector.kafka.client;

import dev.weir.problem.ProblemException;

/** A read stands at an offset that its partition no longer has. */
public final class MissingOffsetException extends ProblemException {
  private static final long serialVersionUID = 1;

  private final TopicInfo topic;
  private final long offset;
  private final PartitionRange kept;

  MissingOffsetException(TopicInfo topic, long offset, PartitionRange kept, Throwable cause) {
    super(
        ("Offset %d of partition %d is no longer in topic '%s': messages were deleted"
                + " before they could be read, so the result would be incomplete.")
            .formatted(offset, kept.partition(), topic.name()),
        cause);
    this.topic = topic;
    this.offset = offset;
    this.kept = kept;
  }

  public TopicInfo topic() {
    return topic;
  }

  public long offset() {
    return offset;
  }

  /** The read, from the oldest message that the partition still has. */
  public PartitionRange kept() {
    return kept;
  }
}
