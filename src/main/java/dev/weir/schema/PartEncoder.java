package dev.weir.schema;

import java.io.Serializable;

/** Writes keys, or values, as a topic has them. It never registers a schema. */
public interface PartEncoder extends Serializable {
  PartEncoder PLAIN = PartFormat.Plain.AS_STORED;

  /**
   * The inverse of a {@link Transcoder}. Safe on any thread.
   *
   * @param text JSON in UTF-8 or, for a schema that is a lone string, the bare text
   * @throws dev.weir.problem.ProblemException naming the field, if the text does not fit
   */
  byte[] encode(byte[] text);

  /** Such as "Avro shop.Order, schema id 7"; empty if text is written as it is. */
  String label();
}
