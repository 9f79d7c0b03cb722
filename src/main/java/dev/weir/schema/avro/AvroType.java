package dev.weir.schema.avro;

import dev.weir.schema.Shape;
import dev.weir.schema.Stated;
import dev.weir.schema.json.JsonOutput;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.flink.table.types.logical.DecimalType;

/** A schema as reading and writing need it. A recursive one is a cycle of these. */
final class AvroType {
  final Schema schema;
  final AvroKind kind;

  /** A record's fields, a union's branches, or the one type in an array or map. */
  final AvroType[] children;

  /** Of the fields, branches or symbols. */
  final List<String> names;

  final byte[][] quotedNames;

  /**
   * Whether a union's value stands in an object under its branch's name, as it would be unclear.
   */
  final boolean tagged;

  /** How many bytes a fixed has; negative if each value tells its length. */
  final int size;

  /** Digits after the point, of a decimal or of a time's seconds. */
  final int scale;

  final int precision;

  private AvroType(Schema schema, Map<Schema, AvroType> built) {
    built.put(schema, this);
    this.schema = schema;
    kind = AvroKind.of(schema);
    size = schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : -1;
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      scale = decimal.getScale();
      precision = decimal.getPrecision();
    } else {
      String unit = schema.getLogicalType() == null ? "" : schema.getLogicalType().getName();
      scale = unit.endsWith("nanos") ? 9 : unit.endsWith("micros") ? 6 : 3;
      precision = 0;
    }
    names =
        switch (kind) {
          case RECORD -> schema.getFields().stream().map(Schema.Field::name).toList();
          case ENUM -> schema.getEnumSymbols();
          case UNION -> branchNames(schema.getTypes());
          default -> List.of();
        };
    quotedNames = names.stream().map(JsonOutput::quoted).toArray(byte[][]::new);
    tagged = kind == AvroKind.UNION && looksAmbiguous(schema.getTypes());
    List<Schema> inner =
        switch (kind) {
          case RECORD -> schema.getFields().stream().map(Schema.Field::schema).toList();
          case UNION -> schema.getTypes();
          case ARRAY -> List.of(schema.getElementType());
          case MAP -> List.of(schema.getValueType());
          default -> List.of();
        };
    children = new AvroType[inner.size()];
    for (int i = 0; i < children.length; i++) {
      AvroType known = built.get(inner.get(i));
      children[i] = known != null ? known : new AvroType(inner.get(i), built);
    }
  }

  static AvroType of(Schema schema) {
    return new AvroType(schema, new IdentityHashMap<>());
  }

  private static List<String> branchNames(List<Schema> branches) {
    List<String> simple = branches.stream().map(Schema::getName).toList();
    return Set.copyOf(simple).size() == simple.size()
        ? simple
        : branches.stream().map(Schema::getFullName).toList();
  }

  /** A number means the same in any branch. */
  private static boolean looksAmbiguous(List<Schema> branches) {
    List<AvroKind.Look> looks =
        branches.stream()
            .map(branch -> AvroKind.of(branch).look())
            .filter(look -> look != AvroKind.Look.NUMBER)
            .toList();
    return Set.copyOf(looks).size() < looks.size();
  }

  Shape shape(Stated stated) {
    return switch (kind) {
      case NULL -> Stated.NULL;
      case BOOLEAN -> Stated.BOOLEAN;
      case INT -> Stated.INT;
      case LONG -> Stated.BIGINT;
      case FLOAT -> Stated.FLOAT;
      case DOUBLE -> Stated.DOUBLE;
      case STRING, ENUM, UUID -> Stated.STRING;
      case BYTES -> Stated.BYTES;
      // Kafka Connect says 64 digits where it knows no precision, so the values must tell.
      case DECIMAL ->
          precision > DecimalType.MAX_PRECISION
              ? Stated.ANY_DECIMAL
              : Stated.decimal(precision, scale);
      case BIG_DECIMAL -> Stated.ANY_DECIMAL;
      case DATE -> Stated.DATE;
      // Flink holds a time of day in milliseconds.
      case TIME -> scale == 3 ? Stated.TIME : Stated.STRING;
      case INSTANT, LOCAL_TIMESTAMP -> Stated.timestamp(scale, kind == AvroKind.INSTANT);
      case ARRAY -> stated.array(() -> children[0].shape(stated));
      case MAP -> stated.map(() -> children[0].shape(stated));
      case RECORD -> stated.record(this, () -> members(stated));
      case UNION -> tagged ? stated.record(this, () -> members(stated)) : anyBranch(stated);
    };
  }

  private Map<String, Shape> members(Stated stated) {
    Map<String, Shape> members = new LinkedHashMap<>();
    for (int i = 0; i < children.length; i++) {
      if (!tagged || children[i].kind != AvroKind.NULL) {
        members.put(names.get(i), children[i].shape(stated));
      }
    }
    return members;
  }

  /**
   * Whether there are nulls is left to the values, since a key without any can be a primary key.
   */
  private Shape anyBranch(Stated stated) {
    return Stream.of(children)
        .filter(branch -> branch.kind != AvroKind.NULL)
        .map(branch -> branch.shape(stated))
        .reduce(Stated::either)
        .orElse(Stated.NULL);
  }
}
