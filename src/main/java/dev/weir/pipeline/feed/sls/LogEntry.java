package dev.weir.pipeline.feed.sls;

import com.aliyun.openservices.log.common.FastLog;
import com.aliyun.openservices.log.common.FastLogContent;
import com.aliyun.openservices.log.common.FastLogGroup;
import com.aliyun.openservices.log.common.LogGroupData;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.table.TableId;
import dev.weir.problem.ProblemException;
import dev.weir.schema.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;

/**
 * One log, with its fields as a JSON object of strings.
 *
 * @param cursor where the request that brought it began
 * @param index how many logs of that request came before it
 */
record LogEntry(TableId stream, Message message, RowData metadata, Cursor cursor, int index)
    implements Entry {
  private static final JsonFactory JSON = new JsonFactoryBuilder().rootValueSeparator("").build();

  /** The size of a log that has a time, with nanoseconds, and no field. */
  private static final int EMPTY_LOG_BYTES = 11;

  static List<LogEntry> of(SlsFeed feed, int shard, Cursor cursor, List<LogGroupData> groups) {
    TableId stream = feed.access().table();
    List<LogEntry> entries = new ArrayList<>();
    ByteArrayBuilder buffer = new ByteArrayBuilder();
    try (JsonGenerator json = JSON.createGenerator(buffer)) {
      for (LogGroupData data : groups) {
        FastLogGroup group = data.getFastLogGroup();
        if (isDamaged(group)) {
          throw new ProblemException(
              "Shard %d of %s holds a damaged log group after cursor %s."
                  .formatted(shard, stream, cursor));
        }
        RowData metadata = null;
        int metadataTime = 0;
        for (FastLog log : group.getLogs()) {
          if (metadata == null || log.getTime() != metadataTime) {
            metadata =
                GenericRowData.of(
                    feed.columns().stream().map(column -> column.value(group, log)).toArray());
            metadataTime = log.getTime();
          }
          write(log, json);
          long millis =
              Integer.toUnsignedLong(log.getTime()) * 1000 + log.getTimeNsPart() / 1_000_000;
          Message message =
              new Message(
                  shard, cursor.number(), millis, null, ByteBuffer.wrap(buffer.toByteArray()));
          buffer.reset();
          entries.add(new LogEntry(stream, message, metadata, cursor, entries.size()));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return entries;
  }

  @Override
  public Map<String, Object> position() {
    Map<String, Object> position = new LinkedHashMap<>();
    position.put("logstore", stream.toString());
    position.put("shard", message.partition());
    position.put("cursor", cursor.toString());
    position.put("log", index);
    return position;
  }

  /** Names and values stay bytes, so that the decoder sees any that are not UTF-8. */
  private static void write(FastLog log, JsonGenerator json) throws IOException {
    json.writeRaw('{');
    for (int i = 0; i < log.getContentsCount(); i++) {
      FastLogContent field = log.getContents(i);
      if (i > 0) {
        json.writeRaw(',');
      }
      json.writeUTF8String(field.getRawBytes(), field.getKeyOffset(), field.getKeyLength());
      json.writeRaw(':');
      json.writeUTF8String(field.getRawBytes(), field.getValueOffset(), field.getValueLength());
    }
    json.writeRaw('}');
    json.flush();
  }

  /** The SDK presents whatever it cannot parse as empty. */
  private static boolean isDamaged(FastLogGroup group) {
    if (group.getLogsCount() == 0) {
      return group.getByteSize() > 0
          && !group.hasTopic()
          && !group.hasSource()
          && group.getLogTagsCount() == 0;
    }
    for (FastLog log : group.getLogs()) {
      if (log.getContentsCount() == 0 && log.getByteSize() > EMPTY_LOG_BYTES) {
        return true;
      }
      for (FastLogContent field : log.getContents()) {
        if (field.getKeyOffset() < 0) {
          return true;
        }
      }
    }
    return false;
  }
}
