package dev.weir.pipeline.status;

import dev.weir.pipeline.feed.Entry;
import dev.weir.schema.RawBytes;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.stream.Collectors;

/**
 * A message that could not be landed.
 *
 * @param position such as "topic logs, partition 2, offset 913"
 * @param reason goes on from "the message ..."
 * @param excerpt how its value begins
 */
public record Reject(Instant time, String position, String reason, String excerpt)
    implements Serializable {
  public static Reject of(Entry entry, String reason) {
    ByteBuffer value = entry.message().value();
    return new Reject(
        Instant.now(),
        entry.position().entrySet().stream()
            .map(part -> part.getKey() + " " + part.getValue())
            .collect(Collectors.joining(", ")),
        reason,
        value == null ? "" : RawBytes.preview(value));
  }

  public String sentence() {
    return "The message at %s %s.".formatted(position, reason);
  }
}
