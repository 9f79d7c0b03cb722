package dev.weir.schema;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A tally of the values that were not JSON objects.
 *
 * @param first where one of them lies
 * @param framed how many of them start with Schema Registry's header
 * @param schemaId the id in one such header
 */
public record UnparsedValues(long count, @Nullable Position first, long framed, int schemaId)
    implements Serializable {
  public static final UnparsedValues NONE = new UnparsedValues(0, null, 0, 0);

  public UnparsedValues plus(UnparsedValues other) {
    return new UnparsedValues(
        count + other.count,
        first != null ? first : other.first,
        framed + other.framed,
        framed > 0 ? schemaId : other.schemaId);
  }

  /** Why framed values have no fields, in words for the user. */
  public String framingNote(String topic) {
    return ("Topic '%s' holds values that start like Schema Registry framing (schema id %d): they"
            + " are read as bytes, with no fields. To decode them, give the catalog the"
            + " 'schema-registry.url' that knows this id, and no 'format'.")
        .formatted(topic, schemaId);
  }
}
