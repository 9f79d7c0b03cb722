package dev.weir.pipeline.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.pipeline.table.DirtyException;
import dev.weir.schema.RawBytes;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonTape;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** One message's JSON at a time. A value is a token of the tape, or {@link #ABSENT}. */
public final class Document {
  /** A member that is missing or null. */
  public static final int ABSENT = -1;

  private static final int MAX_ID_BYTES = 255;

  private final JsonTape tape;
  private final Map<String, byte[]> spellings = new HashMap<>();

  public Document(JsonTape tape) {
    this.tape = tape;
  }

  public JsonTape tape() {
    return tape;
  }

  /** Returns the kind of the message's JSON, and refuses any other message. */
  public JsonKind parse(ByteBuffer value) {
    if (tape.parse(value)) {
      return tape.kind(JsonTape.ROOT);
    }
    OptionalInt schemaId = RawBytes.registrySchemaId(value);
    if (schemaId.isPresent()) {
      throw new DirtyException(
          "has Schema Registry framing (schema id " + schemaId.getAsInt() + "), and is not JSON");
    }
    throw new DirtyException(
        RawBytes.isText(value, false) ? "is not valid JSON" : "is not valid JSON, nor UTF-8 text");
  }

  /** Such as "a number". */
  public static String describe(JsonKind kind) {
    return switch (kind) {
      case NULL -> "the word null";
      case TRUE, FALSE -> "a boolean";
      case NUMBER, NON_FINITE -> "a number";
      case STRING, ESCAPED_STRING -> "a string";
      case OBJECT -> "an object";
      case ARRAY -> "an array";
    };
  }

  public boolean is(int value, JsonKind kind) {
    return value != ABSENT && tape.kind(value) == kind;
  }

  /** The last value of a member whose name the format or the user fixed. */
  public int member(int object, String name) {
    if (!is(object, JsonKind.OBJECT)) {
      return ABSENT;
    }
    byte[] utf8 = spellings.computeIfAbsent(name, text -> text.getBytes(UTF_8));
    int found = ABSENT;
    int end = tape.next(object);
    for (int at = tape.firstChild(object); at < end; at = tape.next(tape.next(at))) {
      if (tape.kind(at) == JsonKind.STRING
          ? Arrays.equals(tape.bytes(), tape.start(at), tape.end(at), utf8, 0, utf8.length)
          : Arrays.equals(tape.utf8(at), utf8)) {
        found = tape.next(at);
      }
    }
    return is(found, JsonKind.NULL) ? ABSENT : found;
  }

  /** A member as text, which is empty where it is absent. */
  public String text(int object, String name) {
    int value = member(object, name);
    return value == ABSENT ? "" : tape.text(value);
  }

  /** An object's values by name, nulls included; none for anything else. */
  public Map<String, Integer> members(int object) {
    Map<String, Integer> members = new LinkedHashMap<>();
    if (is(object, JsonKind.OBJECT)) {
      int end = tape.next(object);
      for (int at = tape.firstChild(object); at < end; at = tape.next(tape.next(at))) {
        members.put(tape.text(at), tape.next(at));
      }
    }
    return members;
  }

  /** An array's values; none for anything else. */
  public List<Integer> items(int array) {
    List<Integer> items = new ArrayList<>();
    if (is(array, JsonKind.ARRAY)) {
      for (int at = tape.firstChild(array); at < tape.next(array); at = tape.next(at)) {
        items.add(at);
      }
    }
    return items;
  }

  /** A value as it is written, over the message's own bytes. */
  public ByteBuffer json(int value) {
    int quote = tape.kind(value).isString() ? 1 : 0;
    int start = tape.start(value) - quote;
    return ByteBuffer.wrap(tape.bytes(), start, tape.end(value) + quote - start);
  }

  /** A member that names a database or table, and so a folder of the lake. */
  public String idPart(int object, String name) {
    int value = member(object, name);
    String text = value == ABSENT ? "" : tape.text(value);
    if (text.isBlank()) {
      throw new DirtyException("has no value for `" + name + "`, which names its table");
    } else if (tape.kind(value).isContainer()
        || text.equals(".")
        || text.contains("..")
        || text.getBytes(UTF_8).length > MAX_ID_BYTES
        || text.chars().anyMatch(c -> c == '/' || c == '\\' || Character.isISOControl(c))) {
      throw new DirtyException(
          "has %s for `%s`, which cannot name a table"
              .formatted(RawBytes.preview(json(value)), name));
    }
    return text;
  }
}
