package dev.weir.connector.kafka.source;

import dev.weir.schema.Message;
import java.io.Serializable;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.kafka.common.header.Headers;

/** Turns one reader's messages into what its source produces. */
public interface Emitter<T> extends AutoCloseable {
  /** Makes each reader's emitter. */
  interface Factory<T> extends Serializable {
    Emitter<T> create(ScanPlan plan);
  }

  void emit(Message message, Headers headers, SourceOutput<T> output);

  /** Called after the last message, for what was held back. */
  default void finish(SourceOutput<T> output) {}

  /** Whether the reader can stop before the end of its ranges. */
  default boolean hasEnough() {
    return false;
  }

  @Override
  void close();
}
