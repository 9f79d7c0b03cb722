package dev.weir.schema;

import java.io.Serializable;

/**
 * All that is known of a topic's messages. It holds field names and no field values.
 *
 * @param generations how many rounds of learning have changed it
 */
public record TopicShape(PartShape key, PartShape value, int generations) implements Serializable {
  public static final TopicShape UNSEEN = new TopicShape(PartShape.UNSEEN, PartShape.UNSEEN, 0);

  /** Adds what another read met. The result equals this shape if there was nothing new. */
  public TopicShape merge(TopicShape other) {
    if (generations == 0 && other.generations > 0) {
      return other;
    }
    PartShape mergedKey = key.merge(other.key, generations);
    PartShape mergedValue = value.merge(other.value, generations);
    return mergedKey.equals(key) && mergedValue.equals(value)
        ? this
        : new TopicShape(mergedKey, mergedValue, generations + 1);
  }
}
