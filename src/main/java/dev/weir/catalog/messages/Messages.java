package dev.weir.catalog.messages;

import dev.weir.connector.kafka.Topic;
import dev.weir.connector.kafka.client.Batch;
import dev.weir.connector.kafka.client.Pace;
import dev.weir.connector.kafka.client.PartitionRange;
import dev.weir.connector.kafka.client.TopicReader;
import dev.weir.problem.Cancellation;
import dev.weir.problem.Notices;
import dev.weir.problem.ProblemException;
import dev.weir.result.OutputOptions;
import dev.weir.result.ResultColumn;
import dev.weir.result.ResultRow;
import dev.weir.result.RowFormat;
import dev.weir.result.RowWriter;
import dev.weir.schema.Position;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Reads messages whole, however large they are. */
public final class Messages {
  private static final List<ResultColumn> EXPORTED =
      List.of(
          new ResultColumn("partition", new IntType()),
          new ResultColumn("offset", new BigIntType()),
          new ResultColumn("timestamp", new LocalZonedTimestampType(3)),
          new ResultColumn("key", VarCharType.STRING_TYPE),
          new ResultColumn("value", VarCharType.STRING_TYPE),
          new ResultColumn("headers", new ArrayType(new ArrayType(VarCharType.STRING_TYPE))));

  private Messages() {}

  public static StoredMessage at(Topic topic, Position position, Cancellation cancellation) {
    long offset = position.offset();
    return first(
            topic, new PartitionRange(position.partition(), offset, offset + 1, true), cancellation)
        .orElseThrow(
            () ->
                new ProblemException(
                    "The message at %s is no longer in topic '%s'."
                        .formatted(position, topic.info().name())));
  }

  public static Optional<StoredMessage> first(
      Topic topic, PartitionRange range, Cancellation cancellation) {
    try (var reader = new TopicReader(topic.cluster(), topic.info(), Pace.PEEK)) {
      reader.add(List.of(range));
      while (!reader.isDone()) {
        cancellation.throwIfCancelled();
        for (Batch batch : reader.poll()) {
          if (!batch.records().isEmpty()) {
            var record = batch.records().get(0);
            PartTexts texts = new PartTexts(topic.formats());
            return Optional.of(StoredMessage.whole(record, texts.key(record), texts.value(record)));
          }
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Writes every message that the query selects as JSON Lines, each partition in order of offset.
   *
   * @return how many there were
   */
  public static long export(
      Topic topic,
      MessageQuery query,
      OutputStream out,
      ZoneId zone,
      Consumer<MessagePager.Progress> progress,
      Cancellation cancellation)
      throws IOException {
    Selector selector = new Selector(query, topic.formats(), cancellation);
    List<PartitionRange> ranges = query.ranges(topic);
    long offsets = ranges.stream().mapToLong(PartitionRange::span).sum();
    RowWriter writer = RowFormat.JSONL.open(out, EXPORTED, new OutputOptions(zone, true, false));
    long written = 0;
    long done = 0;
    try (var reader = new TopicReader(topic.cluster(), topic.info(), Pace.SCAN)) {
      reader.add(ranges);
      while (!reader.isDone()) {
        cancellation.throwIfCancelled();
        for (Batch batch : reader.poll()) {
          for (var record : batch.records()) {
            if (selector.select(record) != null) {
              writer.write(row(selector.whole(record)));
              written++;
            }
          }
          done += batch.advanced();
        }
        progress.accept(new MessagePager.Progress(done, offsets));
      }
    }
    writer.finish().forEach(Notices::post);
    return written;
  }

  private static ResultRow row(StoredMessage message) {
    return new ResultRow(
        RowKind.INSERT,
        Arrays.asList(
            message.position().partition(),
            message.position().offset(),
            message.timestamp() < 0 ? null : Instant.ofEpochMilli(message.timestamp()),
            text(message.key()),
            text(message.value()),
            message.headers().stream()
                .map(header -> new String[] {header.name(), text(header.value())})
                .toArray(String[][]::new)));
  }

  private static @Nullable String text(StoredMessage.@Nullable Part part) {
    return part == null ? null : part.text();
  }
}
