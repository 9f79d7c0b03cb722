package dev.weir.schema;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What was met in a topic's keys, or in its values.
 *
 * @param objects the parts that were JSON objects or, for values, arrays of them
 * @param unparsed all others, or null while there has been none
 */
public record PartShape(Shape objects, @Nullable Shape unparsed) implements Serializable {
  static final PartShape UNSEEN = new PartShape(Shape.UNSEEN, null);

  PartShape merge(PartShape other, int newGeneration) {
    return new PartShape(
        objects.merge(other.objects, newGeneration, 0),
        other.unparsed == null
            ? unparsed
            : Shape.mergeInto(unparsed, other.unparsed, newGeneration, 0));
  }

  /** Whether no message had this part. */
  public boolean neverMet() {
    return !objects.facts().hasValues() && unparsed == null;
  }
}
