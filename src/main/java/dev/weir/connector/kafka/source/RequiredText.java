package dev.weir.connector.kafka.source;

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
  /** A message with an escape always passes, since that could spell a term. */
  Predicate<ConsumerRecord<ByteBuffer, ByteBuffer>> test() {
    ByteSearch[] searches =
        terms.stream()
            .map(term -> new ByteSearch(term.getBytes(StandardCharsets.UTF_8), true))
            .toArray(ByteSearch[]::new);
    return record -> {
      ByteBuffer part = inKey ? record.key() : record.value();
      if (part != null) {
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
