package dev.weir.connector.registry;

import dev.weir.problem.ProblemException;
import dev.weir.schema.Message;
import dev.weir.schema.PartEncoder;
import dev.weir.schema.PartFormat;
import dev.weir.schema.RawBytes;
import dev.weir.schema.Transcoder;
import dev.weir.schema.codec.Codec;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Parts that start with the id of their schema in a registry. Others among them are read as they
 * are stored, as in a topic that once held JSON.
 *
 * @param certain whether the topic is known to be framed; until then, a part must prove that it is
 */
public record FramedFormat(RegistrySettings registry, Side side, boolean certain)
    implements SchemaFormat {
  @Override
  public boolean claims(ByteBuffer part) {
    return Frame.begins(part);
  }

  @Override
  public Predicate<ByteBuffer> spelling(List<String> fields) {
    Map<Integer, Boolean> byId = new HashMap<>();
    Function<Integer, Boolean> spells = id -> spells(id, fields);
    return part -> certain && byId.computeIfAbsent(Frame.idOf(part), spells);
  }

  /** A part whose schema is not to be had goes on to its reader, who says so. */
  private boolean spells(int id, List<String> fields) {
    try {
      return schemas()
          .find(id)
          .filter(schema -> !schema.hasIndexes())
          .filter(schema -> fields.stream().allMatch(schema.codec(List.of())::spells))
          .isPresent();
    } catch (RegistryFault e) {
      return false;
    }
  }

  @Override
  public boolean holds(@Nullable ByteBuffer part) {
    return PartFormat.PLAIN.holds(part);
  }

  @Override
  public Transcoder open(Predicate<String> wanted) {
    return new FramedReader(this, wanted);
  }

  @Override
  public PartFormat settledBy(List<Message> sample) {
    List<Message> framed = framed(sample);
    long binary =
        sample.stream()
            .flatMap(m -> side.of(m).stream())
            .filter(part -> !RawBytes.isText(part, true))
            .count();
    if (side.isKey() && binary > 2L * framed.size()) {
      // Numbers or ids, of which some start with a zero by chance.
      return PartFormat.PLAIN;
    } else if (framed.isEmpty()) {
      return this;
    } else if (areFramed(framed)) {
      return new FramedFormat(registry, side, true);
    }
    return side.isKey() ? PartFormat.PLAIN : this;
  }

  private boolean areFramed(List<Message> messages) {
    return new FramedReader(this, field -> false).areFramed(messages);
  }

  private List<Message> framed(List<Message> sample) {
    return sample.stream()
        .filter(message -> side.of(message).filter(this::claims).isPresent())
        .toList();
  }

  @Override
  public List<Codec> types(List<Message> sample) {
    return asking(() -> frames(sample).stream().map(frame -> frame.codec(schemas())).toList());
  }

  @Override
  public PartEncoder encoder(List<Message> sample) {
    return asking(() -> encoderOf(frames(sample)));
  }

  @Override
  public PartEncoder encoderLike(ByteBuffer part) {
    return asking(
        () -> {
          Optional<Frame> frame = claims(part) ? frameOf(part) : Optional.empty();
          List<Message> alone = List.of(new Message(0, 0, 0, part, part));
          return encoderOf(frame.filter(known -> certain || areFramed(alone)).stream().toList());
        });
  }

  private PartEncoder encoderOf(List<Frame> frames) {
    return frames.isEmpty()
        ? PartEncoder.PLAIN
        : new FramedEncoder(
            registry, side, frames, frames.get(0).label(frames.get(0).codec(schemas())));
  }

  /**
   * One for each type in the sample. A value takes the subject's latest version if that has the
   * type. A key stays with the id in use, which is among the bytes that Kafka knows the key by.
   */
  private List<Frame> frames(List<Message> sample) {
    if (!certain && !sample.isEmpty()) {
      return List.of();
    }
    Optional<Integer> latest = schemas().latest(side.subject());
    Optional<RegisteredSchema> newest = latest.flatMap(schemas()::find);
    Map<String, Frame> byType = new LinkedHashMap<>();
    Set<Integer> unknown = new HashSet<>();
    for (Message message : framed(sample)) {
      ByteBuffer part = side.of(message).orElseThrow();
      Frame met = unknown.contains(Frame.idOf(part)) ? null : frameOf(part).orElse(null);
      if (met == null) {
        unknown.add(Frame.idOf(part));
      } else {
        byType.computeIfAbsent(
            met.codec(schemas()).name(),
            type ->
                newest
                    .filter(schema -> !side.isKey())
                    .flatMap(schema -> schema.indexesOf(type))
                    .map(indexes -> new Frame(latest.orElseThrow(), indexes))
                    .orElse(met));
      }
    }
    return byType.isEmpty()
        ? newest.map(schema -> new Frame(latest.orElseThrow(), schema.first())).stream().toList()
        : List.copyOf(byType.values());
  }

  /** Empty if the part names no type that the registry knows. */
  private Optional<Frame> frameOf(ByteBuffer part) {
    Optional<RegisteredSchema> schema = schemas().find(Frame.idOf(part));
    try {
      Optional<Frame> frame = schema.map(found -> Frame.take(part.duplicate(), found));
      frame.ifPresent(found -> found.codec(schemas()));
      return frame;
    } catch (ProblemException brokenIndexes) {
      return Optional.empty();
    }
  }

  @Override
  public void forget() {
    SchemaRegistry.forget(registry);
  }

  SchemaRegistry schemas() {
    return SchemaRegistry.at(registry);
  }

  private static <T> T asking(Supplier<T> question) {
    try {
      return question.get();
    } catch (RegistryFault e) {
      throw e.asSentence();
    }
  }

  /**
   * What was learned of a topic is stored under this, so it holds no secret and must not change.
   */
  @Override
  public String toString() {
    return "registry " + registry + (side.keepsUnreadable() ? " keeping unreadable" : "");
  }
}
