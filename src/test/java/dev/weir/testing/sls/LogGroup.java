package dev.weir.testing.sls;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.testing.WireBytes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Logs that were written together. Their own time is the time of receipt. */
public record LogGroup(
    Instant received,
    String topic,
    String source,
    Map<String, String> tags,
    List<Map<String, String>> logs) {
  public static LogGroup of(Instant received, List<Map<String, String>> logs) {
    return new LogGroup(received, "", "10.0.0.1", Map.of(), logs);
  }

  LogGroup filter(Predicate<Map<String, String>> wanted) {
    return new LogGroup(received, topic, source, tags, logs.stream().filter(wanted).toList());
  }

  byte[] encode() {
    WireBytes group = new WireBytes();
    for (Map<String, String> fields : logs) {
      WireBytes log = new WireBytes().tag(1, 0).varint(received.getEpochSecond());
      fields.forEach((name, value) -> log.field(2, pair(name, value)));
      group.field(1, log.tag(4, 5).littleEndian(received.getNano(), 4).toByteArray());
    }
    group.field(3, topic.getBytes(UTF_8)).field(4, source.getBytes(UTF_8));
    tags.forEach((name, value) -> group.field(6, pair(name, value)));
    return group.field(6, pair("__receive_time__", "" + received.getEpochSecond())).toByteArray();
  }

  private static byte[] pair(String name, String value) {
    return new WireBytes()
        .field(1, name.getBytes(UTF_8))
        .field(2, value.getBytes(UTF_8))
        .toByteArray();
  }
}
