package dev.weir.schema.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the field names met at one place in a run of documents, and finds each object's values by
 * those numbers. Producers repeat their field order, so most names cost one byte comparison.
 */
public final class FieldIndex {
  private static final int UNKNOWN = -1;
  private static final int MAX_SKIPPED = 2;

  /** What is kept per name. */
  private static final class Field {
    final String name;
    final byte[] utf8;

    /** The first eight bytes, padded with zeros, and the mask that pads other bytes likewise. */
    final long head;

    final long headMask;
    final int ordinal;
    @Nullable Field follower;
    long lastMatch;
    int value;

    Field(String name, int ordinal) {
      this.name = name;
      this.utf8 = name.getBytes(UTF_8);
      this.head = JsonSyntax.word(Arrays.copyOf(utf8, Long.BYTES), 0);
      this.headMask = utf8.length < Long.BYTES ? (1L << (utf8.length * Byte.SIZE)) - 1 : -1;
      this.ordinal = ordinal;
    }
  }

  private final List<Field> fields = new ArrayList<>();
  private final Map<String, Field> byName = new HashMap<>();
  private final Field objectStart = new Field("", UNKNOWN);
  private Field[] found = new Field[8];
  private long matches;
  private boolean refusedName;

  public int size() {
    return fields.size();
  }

  public String name(int ordinal) {
    return fields.get(ordinal).name;
  }

  /** The name's number; a new name takes the next one. */
  public int ordinal(String name) {
    return field(name).ordinal;
  }

  private Field field(String name) {
    Field field = byName.get(name);
    if (field == null) {
      field = new Field(name, fields.size());
      byName.put(name, field);
      fields.add(field);
      if (fields.size() > found.length) {
        found = Arrays.copyOf(found, found.length * 2);
      }
    }
    return field;
  }

  /**
   * Looks up an object's members, adding new names until there are {@code capacity} in all. For a
   * repeated name the last value wins.
   *
   * @return how many distinct fields {@link #foundOrdinal} and {@link #foundValue} now tell of
   */
  public int match(JsonTape tape, int object, int capacity) {
    long match = ++matches;
    refusedName = false;
    int count = 0;
    Field previous = objectStart;
    int end = tape.next(object);
    for (int name = tape.firstChild(object); name < end; name = tape.next(tape.next(name))) {
      Field field = previous.follower;
      // Where the expected field is missing, the one after it is likely next.
      for (int skipped = 0; field != null && !isSpelled(tape, name, field); skipped++) {
        field = skipped < MAX_SKIPPED ? field.follower : null;
      }
      if (field == null) {
        String text = tape.text(name);
        if (fields.size() >= capacity && !byName.containsKey(text)) {
          refusedName = true;
          continue;
        }
        field = field(text);
        previous.follower = field;
      }
      if (field.lastMatch != match) {
        field.lastMatch = match;
        found[count++] = field;
      }
      field.value = tape.next(name);
      previous = field;
    }
    return count;
  }

  /** Names are short, and comparing words beats setting up a comparison of arrays. */
  private static boolean isSpelled(JsonTape tape, int name, Field field) {
    byte[] bytes = tape.bytes();
    int start = tape.start(name);
    int length = field.utf8.length;
    if (tape.end(name) - start != length || tape.kind(name) != JsonKind.STRING) {
      return false;
    } else if (length > 2 * Long.BYTES || start + Long.BYTES > bytes.length) {
      return Arrays.equals(bytes, start, start + length, field.utf8, 0, length);
    }
    int tail = length - Long.BYTES;
    return (JsonSyntax.word(bytes, start) & field.headMask) == field.head
        && (tail <= 0 || JsonSyntax.word(bytes, start + tail) == JsonSyntax.word(field.utf8, tail));
  }

  public int foundOrdinal(int index) {
    return found[index].ordinal;
  }

  public int foundValue(int index) {
    return found[index].value;
  }

  /** Whether the last object had a name for which there was no room. */
  public boolean refusedName() {
    return refusedName;
  }
}
