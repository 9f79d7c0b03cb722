package dev.weir.schema;

import dev.weir.schema.json.JsonTape;

/** The message part being read, and the scratch space that its readers share. */
final class Cursor {
  /** Most nested places that one read follows, so that maps keyed by ids cannot fill the heap. */
  private static final int MAX_PLACES = 50_000;

  final JsonTape tape;
  final NumberReader number = new NumberReader();
  final TimeReader time = new TimeReader();

  /** Whether what lies inside an object or array could change its column's type. */
  boolean nestingMatters;

  /** Whether the user asked for every scalar as STRING. */
  boolean allText;

  /** Whether the part was written by a schema that has already told its types. */
  boolean stated;

  /** How often an observer has met something new. */
  long lessons;

  /** How many values were met that the table has no column for. */
  long unplaced;

  int placesLeft = MAX_PLACES;
  Message message = new Message(0, 0, 0, null, null);

  Cursor(JsonTape tape) {
    this.tape = tape;
  }
}
