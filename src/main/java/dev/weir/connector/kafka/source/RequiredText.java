package dev.weir.connector.kafka.source;

import dev.weir.schema.LayoutOptions;
import dev.weir.schema.PartFormat;
import dev.weir.schema.json.ByteSearch;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Terms of which a message's key, or value, must hold at least one to pass a WHERE clause. Looking
 * for them is several times as fast as parsing.
 */
public record RequiredText(boolean inKey, List<String> terms) implements Serializable {
  /** A part with an escape or a schema always passes, since its text could spell a term. */
  Predicate<ConsumerRecord<ByteBuffer, ByteBuffer>> test(LayoutOptions options) {
    PartFormat format = (inKey ? options.key() : options.value()).format();
    ByteSearch[] searches =
        terms.stream()
            .map(term -> new ByteSearch(term.getBytes(StandardCharsets.UTF_8), true))
            .toArray(ByteSearch[]::new);
    return record -> {
      ByteBuffer part = inKey ? record.key() : record.value();
      if (part != null && format.claims(part)) {
        return true;
      } else if (part != null) {
        int from = part.arrayOffset() + part.position();
        for (ByteSearch search : searches) {
          if (search.scan(part.array(), from, from + part.remaining())
              != ByteSearch.Outcome.ABSENT) {
            return true;
          }
        }
      }
      return false;
    };
  }
}
