package dev.weir.ui.explorer;

import dev.weir.catalog.messages.StoredMessage;
import dev.weir.connector.kafka.Topic;
import dev.weir.problem.ProblemException;
import dev.weir.schema.PartEncoder;
import dev.weir.schema.PartFormat;
import dev.weir.schema.PartShape;
import dev.weir.schema.TopicShape;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a topic has its keys, or its values.
 *
 * @param json whether a new one is entered as JSON
 * @param label the schema that JSON is written by; empty if there is none
 * @param fields the names that its objects have
 */
record PartStyle(boolean json, String label, List<String> fields, Supplier<PartEncoder> encoder) {
  static final PartStyle TEXT = new PartStyle(false, "", List.of(), () -> PartEncoder.PLAIN);

  /** Blocks. A stored part is written again by its own schema, and a new one by the latest. */
  static PartStyle of(Topic topic, boolean isKey, StoredMessage.@Nullable Part stored) {
    Supplier<PartEncoder> encoder =
        () -> {
          if (topic.formats().of(isKey).equals(PartFormat.PLAIN)) {
            return PartEncoder.PLAIN;
          }
          return stored == null || stored.size() == 0
              ? topic.encoder(isKey)
              : topic.encoderLike(isKey, stored.bytes());
        };
    try {
      TopicShape shape = topic.layout().shape();
      PartShape met = isKey ? shape.key() : shape.value();
      String label = encoder.get().label();
      return new PartStyle(
          !label.isEmpty() || met.objects().facts().hasValues() || (!isKey && met.neverMet()),
          label,
          List.copyOf(met.objects().fields().keySet()),
          encoder);
    } catch (ProblemException e) {
      // Text, bytes and tombstones can still be sent. JSON meets the same fault, and reports it.
      return new PartStyle(true, "", List.of(), encoder);
    }
  }
}
