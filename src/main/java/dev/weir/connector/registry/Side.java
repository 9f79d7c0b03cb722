package dev.weir.connector.registry;

import dev.weir.problem.ProblemException;
import dev.weir.schema.Message;
import dev.weir.schema.Transcoder;
import dev.weir.schema.UnreadableException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The keys, or the values, of a topic.
 *
 * @param topic empty where one format serves many
 * @param keepsUnreadable whether a corrupt part is read as its bytes, instead of being an error
 */
public record Side(String topic, boolean isKey, boolean keepsUnreadable) implements Serializable {
  /** The table option that sets {@link #keepsUnreadable}. */
  public static final String KEEP_OPTION = "unreadable-as-bytes";

  /** The first word of this side's options. */
  public String name() {
    return isKey ? "key" : "value";
  }

  /** The subject that serializers register under, unless they are told otherwise. */
  String subject() {
    return topic + "-" + name();
  }

  /** The message's part, unless it is null or empty. */
  Optional<ByteBuffer> of(Message message) {
    return Optional.ofNullable(isKey ? message.key() : message.value())
        .filter(ByteBuffer::hasRemaining);
  }

  UnreadableException fault(Message message, String what, boolean corrupt) {
    String remedy =
        corrupt && !topic.isEmpty()
            ? " To read such messages as bytes, add the hint /*+ OPTIONS('"
                + KEEP_OPTION
                + "' = 'true') */ after the table's name."
            : "";
    return new UnreadableException(
        topic, message.position(), "has a " + name() + " " + what, remedy, corrupt);
  }

  /** What a transcoder answers for a corrupt part. */
  Transcoder.@Nullable Transcript corrupt(Message message, String what) {
    if (keepsUnreadable) {
      return null;
    }
    throw fault(message, what, true);
  }

  ProblemException misfit(String label, ProblemException reason) {
    return new ProblemException(
        "The %s does not fit %s: %s.".formatted(name(), label, reason.getMessage()), reason);
  }
}
