package dev.weir.catalog.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.schema.Message;
import dev.weir.schema.Position;
import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Tells whether a message lies within a query's times and holds its text. For one thread. */
final class Selector {
  private final MessageQuery query;
  private final @Nullable Finders finders;

  /** The quick one passes over most messages; the other tells where the text is in the rest. */
  private record Finders(Finder quick, PatternFinder exact) {}

  Selector(MessageQuery query, Cancellation cancellation) {
    this.query = query;
    Search search = query.search();
    finders =
        search.isEmpty()
            ? null
            : new Finders(Finder.of(search, cancellation), new PatternFinder(search, cancellation));
  }

  /** The message as it is listed, or null if it is not selected. */
  @Nullable StoredMessage select(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
    if (record.timestamp() < query.fromTime() || record.timestamp() > query.untilTime()) {
      return null;
    } else if (finders == null) {
      return StoredMessage.listed(record, null);
    }
    try {
      Match match = find(finders, record);
      return match == null ? null : StoredMessage.listed(record, match);
    } catch (StackOverflowError e) {
      throw new ProblemException(
          ("This regular expression repeats a group too often for the message at %s. Use a"
                  + " character class, such as [ab]* for (a|b)*.")
              .formatted(new Position(record.partition(), record.offset())));
    }
  }

  private static @Nullable Match find(
      Finders finders, ConsumerRecord<ByteBuffer, ByteBuffer> record) {
    if (finders.quick.findsIn(record.value())) {
      return finders.exact.locate(Match.Place.VALUE, Message.bytes(record.value()));
    } else if (finders.quick.findsIn(record.key())) {
      return finders.exact.locate(Match.Place.KEY, Message.bytes(record.key()));
    }
    for (Header header : record.headers().toArray()) {
      for (byte[] part : new byte[][] {header.key().getBytes(UTF_8), header.value()}) {
        if (part != null && finders.quick.findsIn(part, 0, part.length)) {
          return finders.exact.locate(Match.Place.HEADER, part);
        }
      }
    }
    return null;
  }
}
