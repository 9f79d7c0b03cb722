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
  public static final PartShape UNSEEN = new PartShape(Shape.UNSEEN, null);

  /** Parts as a schema states them; if it states no fields, they are read whole. */
  public static PartShape stated(Shape stated) {
    return stated.facts().hasValues()
        ? new PartShape(stated, null)
        : new PartShape(Shape.UNSEEN, Stated.expecting(Trait.TEXT));
  }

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
