package dev.weir.catalog.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.connector.registry.TopicFormats;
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
  private final PartTexts texts;
  private final @Nullable Finders finders;

  /** The quick one passes over most messages; the other tells where the text is in the rest. */
  private record Finders(Finder quick, PatternFinder exact) {}

  Selector(MessageQuery query, TopicFormats formats, Cancellation cancellation) {
    texts = new PartTexts(formats);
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
      return StoredMessage.listed(record, texts.key(record), texts.value(record), null);
    }
    try {
      Match match =
          texts.areStored(record)
              ? find(finders, record, record.key(), record.value())
              : find(finders, record, searched(texts.key(record)), searched(texts.value(record)));
      return match == null
          ? null
          : StoredMessage.listed(record, texts.key(record), texts.value(record), match);
    } catch (StackOverflowError e) {
      throw new ProblemException(
          ("This regular expression repeats a group too often for the message at %s. Use a"
                  + " character class, such as [ab]* for (a|b)*.")
              .formatted(new Position(record.partition(), record.offset())));
    }
  }

  /** The message with nothing cut short, for a file that must hold all its text. */
  StoredMessage whole(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
    return StoredMessage.whole(
        record,
        PartTexts.unlessUnanswered(texts.key(record)),
        PartTexts.unlessUnanswered(texts.value(record)));
  }

  private static @Nullable ByteBuffer searched(PartTexts.@Nullable Text part) {
    PartTexts.Text answered = PartTexts.unlessUnanswered(part);
    return answered == null ? null : answered.text();
  }

  private static @Nullable Match find(
      Finders finders,
      ConsumerRecord<ByteBuffer, ByteBuffer> record,
      @Nullable ByteBuffer key,
      @Nullable ByteBuffer value) {
    if (value != null && finders.quick.findsIn(value)) {
      return finders.exact.locate(Match.Place.VALUE, Message.bytes(value));
    } else if (key != null && finders.quick.findsIn(key)) {
      return finders.exact.locate(Match.Place.KEY, Message.bytes(key));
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
