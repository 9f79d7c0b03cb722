package dev.weir.connector.registry;

import dev.weir.problem.ProblemException;
import dev.weir.schema.Message;
import dev.weir.schema.Shape;
import dev.weir.schema.Transcoder;
import dev.weir.schema.UnreadableException;
import dev.weir.schema.codec.Codec;
import dev.weir.schema.json.JsonOutput;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads framed parts, each by the schema that it names. For one thread. */
final class FramedReader implements Transcoder {
  /** A failed question is not asked again for every message. */
  private static final long REMEMBER_FAILURE_NANOS = TimeUnit.SECONDS.toNanos(15);

  private static final int MOST_PROOFS = 20;

  private record Reading(int id, UnaryOperator<ByteBuffer> text, Shape stated, String label) {}

  private final FramedFormat format;
  private final Side side;
  private final Predicate<String> wanted;
  private final JsonOutput out = new JsonOutput();
  private final Map<Frame, Reading> readings = new HashMap<>();
  private final Map<Integer, RegisteredSchema> schemas = new HashMap<>();
  private final Set<Integer> unknownIds = new HashSet<>();
  private @Nullable RegistryFault outage;
  private long failuresSince = System.nanoTime();
  private @Nullable Boolean hasSubject;
  private boolean certain;

  /** The last reading that its id alone decides. */
  private @Nullable Reading last;

  FramedReader(FramedFormat format, Predicate<String> wanted) {
    this.format = format;
    this.side = format.side();
    this.wanted = wanted;
    this.certain = format.certain();
  }

  @Override
  public @Nullable Transcript read(ByteBuffer part, Message message) {
    if (!Frame.begins(part) || !(certain || areFramed(List.of(message)))) {
      return null;
    }
    certain = true;
    String fault;
    try {
      Transcript transcript = decode(part);
      if (transcript != null) {
        return transcript;
      }
      fault = ", which the Schema Registry at " + format.registry() + " does not know";
    } catch (RegistryFault e) {
      throw unanswered(message, e);
    } catch (ProblemException e) {
      fault = " that does not fit that schema: " + e.getMessage();
    }
    return side.corrupt(message, "with schema id " + Frame.idOf(part) + fault);
  }

  /**
   * Whether parts that start like frames are. A zero proves nothing: the topic must have a subject,
   * or the parts must read to their last byte. Eight bytes are more likely a number even then.
   */
  boolean areFramed(List<Message> messages) {

    try {
      if (hasSubject == null) {
        hasSubject = ask(() -> format.schemas().latest(side.subject())).isPresent();
      }
      List<ByteBuffer> parts =
          messages.stream().limit(MOST_PROOFS).map(m -> side.of(m).orElseThrow()).toList();
      return hasSubject
          || (parts.stream().anyMatch(part -> part.remaining() != Long.BYTES)
              && (side.isKey()
                  ? parts.stream().allMatch(this::decodes)
                  : parts.stream().anyMatch(this::decodes)));
    } catch (RegistryFault e) {
      throw unanswered(messages.get(0), e);
    }
  }

  private boolean decodes(ByteBuffer part) {
    try {
      return decode(part) != null;
    } catch (RegistryFault e) {
      throw e;
    } catch (ProblemException corrupt) {
      return false;
    }
  }

  private UnreadableException unanswered(Message message, RegistryFault fault) {
    int id = Frame.idOf(side.of(message).orElseThrow());
    return side.fault(
        message, "with schema id %d, but %s".formatted(id, fault.getMessage()), false);
  }

  /** Null if the registry does not know the id. */
  private @Nullable Transcript decode(ByteBuffer part) {
    int id = Frame.idOf(part);
    ByteBuffer payload = part.duplicate();
    Reading reading = last;
    if (reading != null && reading.id == id) {
      payload.position(payload.position() + Frame.ID_END);
    } else {
      RegisteredSchema schema = schema(id);
      if (schema == null) {
        return null;
      }
      reading =
          readings.computeIfAbsent(
              Frame.take(payload, schema), frame -> reading(frame, schema.codec(frame.indexes())));
      last = schema.hasIndexes() ? null : reading;
    }
    return new Transcript(reading.text.apply(payload), reading.stated, reading.label);
  }

  private Reading reading(Frame frame, Codec codec) {
    return new Reading(frame.id(), codec.reader(wanted, out), codec.stated(), frame.label(codec));
  }

  private @Nullable RegisteredSchema schema(int id) {
    if (!schemas.containsKey(id)) {
      ask(() ->
              unknownIds.contains(id)
                  ? Optional.<RegisteredSchema>empty()
                  : format.schemas().find(id))
          .ifPresentOrElse(found -> schemas.put(id, found), () -> unknownIds.add(id));
    }
    return schemas.get(id);
  }

  private <T> T ask(Supplier<T> question) {
    if (System.nanoTime() - failuresSince > REMEMBER_FAILURE_NANOS) {
      unknownIds.clear();
      outage = null;
      failuresSince = System.nanoTime();
    }
    if (outage != null) {
      throw outage;
    }
    try {
      return question.get();
    } catch (RegistryFault e) {
      outage = e;
      failuresSince = System.nanoTime();
      throw e;
    }
  }
}
