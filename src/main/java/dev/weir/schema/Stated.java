package dev.weir.schema;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Builds the shapes that schemas state. One instance serves one schema, and bounds its size. */
public final class Stated {
  /** Nothing is stated, so the values decide. */
  public static final Shape NOTHING = Shape.UNSEEN;

  public static final Shape NULL = of(0, 0, 0, Trait.NULL);
  public static final Shape BOOLEAN = of(0, 0, 0, Trait.BOOLEAN);
  public static final Shape INT = of(10, 0, 0, Trait.INT32);
  public static final Shape BIGINT = of(19, 0, 0, Trait.INTEGER);
  public static final Shape FLOAT = of(39, 45, 0, Trait.FLOAT32);
  public static final Shape DOUBLE = of(309, 324, 0, Trait.FRACTION);
  public static final Shape STRING = of(0, 0, 0, Trait.TEXT);
  public static final Shape BYTES = of(0, 0, 0, Trait.BYTES);
  public static final Shape DATE = of(0, 0, 0, Trait.DATE);
  public static final Shape TIME = of(0, 0, 3, Trait.TIME);

  /** An object that is kept as JSON text. */
  public static final Shape OPAQUE = of(0, 0, 0, Trait.OBJECT, Trait.OVERSIZED);

  /** A decimal whose every value has a scale of its own. */
  public static final Shape ANY_DECIMAL = expecting(Trait.FRACTION, Trait.BEYOND_DOUBLE);

  private static final int MAX_PLACES = 20_000;

  private final Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());
  private int depth;
  private int places;

  public static Shape decimal(int precision, int scale) {
    return of(precision - scale, scale, 0, Trait.DECIMAL, Trait.BEYOND_DOUBLE);
  }

  public static Shape timestamp(int precision, boolean instant) {
    return of(0, 0, precision, instant ? Trait.INSTANT : Trait.TIMESTAMP, Trait.T_BEFORE_TIME);
  }

  /** A scalar that values need not keep to, so that they are still observed. */
  public static Shape expecting(Trait... traits) {
    return new Shape(new Facts(Set.of(traits), 0, 0, 0), 0, 0, null, Map.of(), null);
  }

  /** The same places, for a schema that nothing makes the values keep to. */
  public static Shape unenforced(Shape shape) {
    Map<String, Shape> fields = new LinkedHashMap<>(shape.fields());
    fields.replaceAll((name, field) -> unenforced(field));
    Shape element = shape.element() == null ? null : unenforced(shape.element());
    return new Shape(shape.facts().without(Trait.STATED), 0, 0, null, fields, element);
  }

  public static Shape either(Shape one, Shape other) {
    return one.merge(other, 0, 0);
  }

  /** What a part states: only objects with fields have columns. */
  public static Shape ofPart(Shape root) {
    return root.facts().only(Trait.OBJECT) && !root.facts().has(Trait.OVERSIZED) ? root : NOTHING;
  }

  /** An object; one that lies within its own type, or past the limits, is JSON text. */
  public Shape record(Object type, Supplier<Map<String, Shape>> fields) {
    if (isFull() || !enclosing.add(type)) {
      return OPAQUE;
    }
    Map<String, Shape> stated = below(fields);
    enclosing.remove(type);
    places += stated.size();
    return stated.size() > Shape.capacityAt(depth)
        ? OPAQUE
        : new Shape(of(0, 0, 0, Trait.OBJECT).facts(), 0, 0, null, stated, null);
  }

  public Shape array(Supplier<Shape> element) {
    return isFull()
        ? of(0, 0, 0, Trait.ARRAY, Trait.OVERSIZED)
        : new Shape(of(0, 0, 0, Trait.ARRAY).facts(), 0, 0, null, Map.of(), below(element));
  }

  public Shape map(Supplier<Shape> value) {
    return isFull()
        ? OPAQUE
        : new Shape(OPAQUE.facts().with(Trait.MAP), 0, 0, null, Map.of(), below(value));
  }

  private boolean isFull() {
    return depth >= Shape.MAX_DEPTH || ++places > MAX_PLACES;
  }

  private <T> T below(Supplier<T> inner) {
    depth++;
    T built = inner.get();
    depth--;
    return built;
  }

  private static Shape of(int integerDigits, int scale, int timePrecision, Trait... traits) {
    Facts facts = new Facts(Set.of(traits), integerDigits, scale, timePrecision);
    return new Shape(facts.with(Trait.STATED), 0, 0, null, Map.of(), null);
  }
}
