package dev.weir.catalog.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.schema.Position;
import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Tells whether a message lies within a query's times and holds its text. For one thread. */
final class Selector {
  private final MessageQuery query;
  private final @Nullable Finder finder;

  Selector(MessageQuery query, Cancellation cancellation) {
    this.query = query;
    finder = query.search().isEmpty() ? null : Finder.of(query.search(), cancellation);
  }

  boolean selects(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
    if (record.timestamp() < query.fromTime() || record.timestamp() > query.untilTime()) {
      return false;
    }
    try {
      return finder == null
          || finder.findsIn(record.value())
          || finder.findsIn(record.key())
          || findsInHeaders(finder, record.headers().toArray());
    } catch (StackOverflowError e) {
      throw new ProblemException(
          ("This regular expression repeats a group too often for the message at %s. Use a"
                  + " character class, such as [ab]* for (a|b)*.")
              .formatted(new Position(record.partition(), record.offset())));
    }
  }

  private static boolean findsInHeaders(Finder finder, Header[] headers) {
    for (Header header : headers) {
      byte[] name = header.key().getBytes(UTF_8);
      byte[] value = header.value();
      if (finder.findsIn(name, 0, name.length)
          || (value != null && finder.findsIn(value, 0, value.length))) {
        return true;
      }
    }
    return false;
  }
}
