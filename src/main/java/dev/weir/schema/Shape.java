package dev.weir.schema;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/**
 * What was met at one place in a topic's messages, whatever options later turn it into columns.
 *
 * @param generation the round of learning that first met this place; earlier rounds keep their
 *     column names
 * @param leafGeneration the round that first met a value here that is no object
 * @param decidedBy the message that gave the values their present type
 * @param fields the objects' fields, in the order first seen
 * @param element what the arrays held
 */
public record Shape(
    Facts facts,
    int generation,
    int leafGeneration,
    @Nullable Position decidedBy,
    Map<String, Shape> fields,
    @Nullable Shape element)
    implements Serializable {

  /** Most top-level fields that become columns. */
  public static final int MAX_COLUMNS = 5_000;

  /** A nested object with more names than this is a map, and is kept as JSON text. */
  public static final int MAX_NESTED_FIELDS = 1_000;

  /** Values nested deeper than this are kept as JSON text. */
  public static final int MAX_DEPTH = 64;

  static final Shape UNSEEN = new Shape(Facts.NONE, 0, 0, null, Map.of(), null);

  static int capacityAt(int depth) {
    return depth == 0 ? MAX_COLUMNS : MAX_NESTED_FIELDS;
  }

  /** The shape at a path of field names below this one. */
  public Shape at(List<String> path) {
    Shape shape = this;
    for (String name : path) {
      shape = shape.fields.getOrDefault(name, UNSEEN);
    }
    return shape;
  }

  /** Adds what another read met; places that are new belong to the given generation. */
  Shape merge(Shape other, int newGeneration, int depth) {
    Facts merged = facts.merge(other.facts);
    if (facts.has(Trait.OBJECT)
        && other.facts.has(Trait.OBJECT)
        && !fields.keySet().equals(other.fields.keySet())) {
      merged = merged.with(Trait.SPARSE);
    }
    Map<String, Shape> mergedFields = new LinkedHashMap<>(fields);
    for (Map.Entry<String, Shape> field : other.fields.entrySet()) {
      Shape known = fields.get(field.getKey());
      if (known == null && mergedFields.size() >= capacityAt(depth)) {
        merged = merged.with(Trait.OVERSIZED);
      } else {
        mergedFields.put(
            field.getKey(), mergeInto(known, field.getValue(), newGeneration, depth + 1));
      }
    }
    boolean undisturbed = facts.hasValues() && facts.type().equals(merged.type());
    return new Shape(
        merged,
        generation,
        !hasLeaves() && other.hasLeaves() ? newGeneration : leafGeneration,
        undisturbed || other.decidedBy == null ? decidedBy : other.decidedBy,
        mergedFields,
        other.element == null
            ? element
            : mergeInto(element, other.element, newGeneration, depth + 1));
  }

  static Shape mergeInto(@Nullable Shape known, Shape met, int newGeneration, int depth) {
    Shape base =
        known != null ? known : new Shape(Facts.NONE, newGeneration, 0, null, Map.of(), null);
    return base.merge(met, newGeneration, depth);
  }

  /** Whether objects here can be taken apart into fields. */
  public boolean hasRegularFields() {
    return !fields.isEmpty() && !facts.has(Trait.OVERSIZED);
  }

  /** Whether SQL can write a field's name. */
  public static boolean isNameable(String field) {
    return !field.isBlank() && field.indexOf('\n') < 0 && field.indexOf('\r') < 0;
  }

  /** Whether every object has every field, and different values of one stay different. */
  boolean canBePrimaryKey() {
    return hasRegularFields()
        && !facts.has(Trait.SPARSE)
        && fields.values().stream()
            .map(Shape::facts)
            .noneMatch(f -> f.has(Trait.NULL) || f.mixesQuotedAndBare());
  }

  /** The type of a column that holds this place's values. */
  public LogicalType type(boolean nestedAsRow, boolean primitiveAsString) {
    if (nestedAsRow && facts.only(Trait.ARRAY) && !facts.has(Trait.OVERSIZED)) {
      return new ArrayType(
          Objects.requireNonNullElse(element, UNSEEN).type(true, primitiveAsString));
    }
    if (nestedAsRow && facts.only(Trait.OBJECT) && facts.has(Trait.MAP) && fields.isEmpty()) {
      return new MapType(
          VarCharType.STRING_TYPE,
          Objects.requireNonNullElse(element, UNSEEN).type(true, primitiveAsString));
    }
    if (nestedAsRow
        && facts.only(Trait.OBJECT)
        && hasRegularFields()
        && fields.keySet().stream().allMatch(Shape::isNameable)) {
      return new RowType(
          fields.entrySet().stream()
              .map(
                  f -> new RowType.RowField(f.getKey(), f.getValue().type(true, primitiveAsString)))
              .toList());
    }
    return primitiveAsString ? VarCharType.STRING_TYPE : facts.type();
  }

  /** This shape as the column beside its flattened fields sees it: those hold the objects. */
  Shape besideFields() {
    return new Shape(
        facts.without(Trait.OBJECT), generation, leafGeneration, decidedBy, Map.of(), element);
  }

  /** Whether anything but objects and null was met here. */
  public boolean hasLeaves() {
    return facts.without(Trait.OBJECT).hasValues();
  }
}
