package dev.weir.schema;

import dev.weir.schema.json.FieldIndex;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonTape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link Shape} that grows as one thread shows it values. */
final class Observer {
  /** What a schema leaves to the values. */
  private static final int ABSENCES = Trait.NULL.bit() | Trait.SPARSE.bit();

  private final Cursor cursor;
  private final int depth;
  private final FieldIndex index = new FieldIndex();
  private final List<Observer> fields = new ArrayList<>();
  private @Nullable Observer element;
  private @Nullable Position decidedBy;
  private int traits;
  private int integerDigits;
  private int scale;
  private int timePrecision;
  private int knownFields;

  Observer(Cursor cursor, Shape known, int depth) {
    this.cursor = cursor;
    this.depth = depth;
    cursor.placesLeft--;
    Facts facts = known.facts();
    traits = Trait.bits(facts.traits());
    integerDigits = facts.integerDigits();
    scale = facts.scale();
    timePrecision = facts.timePrecision();
    decidedBy = known.decidedBy();
    known
        .fields()
        .forEach(
            (name, shape) -> {
              int unusedOrdinal = index.ordinal(name);
              fields.add(new Observer(cursor, shape, depth + 1));
            });
    knownFields = fields.size();
    if (known.element() != null) {
      element = new Observer(cursor, known.element(), depth + 1);
    }
  }

  /** Takes in a value and all that it holds. */
  void observe(int token) {
    JsonTape tape = cursor.tape;
    JsonKind kind = tape.kind(token);
    if (!kind.isContainer()) {
      if (!kind.isString() || !has(Trait.TEXT)) {
        int unusedTraits = observeScalar(token);
      }
    } else if (isTold() && has(Trait.OVERSIZED)) {
      return;
    } else if (depth >= Shape.MAX_DEPTH) {
      note((kind == JsonKind.OBJECT ? Trait.OBJECT : Trait.ARRAY).bit() | Trait.OVERSIZED.bit());
    } else if (kind == JsonKind.OBJECT) {
      int count = enterObject(token);
      for (int i = 0; i < count; i++) {
        field(index.foundOrdinal(i)).observe(index.foundValue(i));
      }
    } else {
      note(Trait.ARRAY.bit());
      for (int item = tape.firstChild(token); item < tape.next(token); item = tape.next(item)) {
        element().observe(item);
      }
    }
  }

  /** Takes in what a schema says of this place and of those below it. */
  void state(Shape stated) {
    Facts facts = stated.facts();
    boolean wasObject = has(Trait.OBJECT);
    stated.fields().forEach((name, shape) -> field(index.ordinal(name)).state(shape));
    if (stated.element() != null) {
      element().state(stated.element());
    }
    int sparse = wasObject && index.size() > knownFields ? Trait.SPARSE.bit() : 0;
    knownFields = index.size();
    learn(
        Trait.bits(facts.traits()) | sparse,
        facts.integerDigits(),
        facts.scale(),
        facts.timePrecision());
  }

  /** Whether the value at hand has the type that its schema gave this place. */
  boolean isTold() {
    return cursor.stated && has(Trait.STATED);
  }

  /** Takes in a scalar even if a schema gave its type, because that type could not hold it. */
  void overrule(int token) {
    cursor.stated = false;
    int unusedTraits = observeScalar(token);
    cursor.stated = true;
  }

  /** Takes in a scalar and returns its traits; the cursor's readers then hold its value. */
  int observeScalar(int token) {
    JsonKind kind = cursor.tape.kind(token);
    if (kind == JsonKind.NUMBER) {
      NumberReader number = cursor.number;
      number.read(cursor.tape, token);
      // One such number settles that the field is no DOUBLE, and asking can be costly.
      boolean exact = has(Trait.BEYOND_DOUBLE) || number.fitsDouble();
      int met = number.traits | (exact ? 0 : Trait.BEYOND_DOUBLE.bit());
      note(met, number.integerDigits, number.scale, 0);
      return met;
    } else if (kind.isString()) {
      cursor.time.read(cursor.tape, token);
      note(cursor.time.traits, 0, 0, cursor.time.precision);
      return cursor.time.traits;
    }
    Trait met =
        kind == JsonKind.NULL
            ? Trait.NULL
            : kind == JsonKind.NON_FINITE ? Trait.NON_FINITE : Trait.BOOLEAN;
    note(met.bit());
    return met.bit();
  }

  /** Takes in an object's names and returns how many fields {@link #index} found in it. */
  int enterObject(int token) {
    boolean room = depth == 0 || cursor.placesLeft > 0;
    int count = index.match(cursor.tape, token, room ? Shape.capacityAt(depth) : 0);
    boolean sparse = has(Trait.OBJECT) && (count < index.size() || index.size() > knownFields);
    knownFields = index.size();
    note(
        Trait.OBJECT.bit()
            | (sparse ? Trait.SPARSE.bit() : 0)
            | (index.refusedName() ? Trait.OVERSIZED.bit() : 0));
    return count;
  }

  FieldIndex index() {
    return index;
  }

  Observer field(int ordinal) {
    while (fields.size() <= ordinal) {
      fields.add(new Observer(cursor, Shape.UNSEEN, depth + 1));
    }
    return fields.get(ordinal);
  }

  Observer element() {
    if (element == null) {
      element = new Observer(cursor, Shape.UNSEEN, depth + 1);
    }
    return element;
  }

  boolean has(Trait trait) {
    return trait.in(traits);
  }

  void note(int met) {
    note(met, 0, 0, 0);
  }

  private void note(int met, int metIntegerDigits, int metScale, int metTimePrecision) {
    if (isTold()) {
      learn(met & ABSENCES, 0, 0, 0);
    } else {
      learn(met, metIntegerDigits, metScale, metTimePrecision);
    }
  }

  private void learn(int met, int metIntegerDigits, int metScale, int metTimePrecision) {
    if ((traits | met) != traits
        || metIntegerDigits > integerDigits
        || metScale > scale
        || metTimePrecision > timePrecision) {
      widen(new Facts(Trait.of(met), metIntegerDigits, metScale, metTimePrecision));
    }
  }

  private void widen(Facts met) {
    cursor.lessons++;
    Facts before = facts();
    Facts after = before.merge(met);
    if (after.hasValues() && (!before.hasValues() || !before.type().equals(after.type()))) {
      decidedBy = cursor.message.position();
    }
    traits = Trait.bits(after.traits());
    integerDigits = after.integerDigits();
    scale = after.scale();
    timePrecision = after.timePrecision();
  }

  Facts facts() {
    return new Facts(Trait.of(traits), integerDigits, scale, timePrecision);
  }

  /** What has been met so far. Places that a reader only prepared for are left out. */
  Shape shape() {
    Map<String, Shape> shapes = new LinkedHashMap<>();
    for (int ordinal = 0; ordinal < fields.size(); ordinal++) {
      if (fields.get(ordinal).traits != 0) {
        shapes.put(index.name(ordinal), fields.get(ordinal).shape());
      }
    }
    Shape items = element == null || element.traits == 0 ? null : element.shape();
    return new Shape(facts(), 0, 0, decidedBy, shapes, items);
  }
}
