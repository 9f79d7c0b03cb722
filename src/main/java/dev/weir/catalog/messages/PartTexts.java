package dev.weir.catalog.messages;

import dev.weir.connector.kafka.client.Batch;
import dev.weir.connector.registry.TopicFormats;
import dev.weir.schema.PartFormat;
import dev.weir.schema.Transcoder;
import dev.weir.schema.UnreadableException;
import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Finds the text of keys and values, whatever their format. For one thread. */
final class PartTexts {
  /**
   * A key or value as it is shown and searched. The text is good until the next message is read.
   *
   * @param label names its schema; empty if the text is the stored bytes
   * @param fault why it is shown as it is stored, though it has a schema
   */
  record Text(
      ByteBuffer stored, ByteBuffer text, String label, @Nullable UnreadableException fault) {}

  private final TopicFormats formats;
  private final Transcoder keys;
  private final Transcoder values;

  PartTexts(TopicFormats formats) {
    this.formats = formats;
    keys = formats.key().open(field -> true);
    values = formats.value().open(field -> true);
  }

  /** Whether the message's text is its bytes, so that nothing need be asked of this class. */
  boolean areStored(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
    return (record.key() == null || !formats.key().claims(record.key()))
        && (record.value() == null || !formats.value().claims(record.value()));
  }

  @Nullable Text key(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
    return read(formats.key(), keys, record.key(), record);
  }

  @Nullable Text value(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
    return read(formats.value(), values, record.value(), record);
  }

  private static @Nullable Text read(
      PartFormat format,
      Transcoder transcoder,
      @Nullable ByteBuffer part,
      ConsumerRecord<ByteBuffer, ByteBuffer> record) {
    if (part == null) {
      return null;
    }
    try {
      Transcoder.Transcript read =
          format.holds(part) ? transcoder.read(part, Batch.message(record)) : null;
      return read == null
          ? new Text(part, part, "", null)
          : new Text(part, read.text(), read.label(), null);
    } catch (UnreadableException e) {
      return new Text(part, part, "", e);
    }
  }

  /** A search or an export would be incomplete without a word, were it to go on. */
  static @Nullable Text unlessUnanswered(@Nullable Text part) {
    if (part != null && part.fault != null && !part.fault.isCorrupt()) {
      throw part.fault;
    }
    return part;
  }
}
