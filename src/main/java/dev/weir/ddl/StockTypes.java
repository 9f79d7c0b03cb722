package dev.weir.ddl;

import dev.weir.connector.kafka.KafkaCatalogOptions.TimestampStandard;
import dev.weir.schema.Facts;
import dev.weir.schema.Shape;
import dev.weir.schema.Trait;
import dev.weir.sql.Quoting;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;

/**
 * The types that Flink's own JSON format can read a field as. It takes one spelling of timestamps
 * per table, no date among them, and no offset but Z.
 */
record StockTypes(TimestampStandard standard) {
  /** Chooses the spelling under which most fields stay timestamps. */
  static StockTypes fitting(Shape fields, TimestampStandard preferred) {
    long spaced = places(fields).filter(new StockTypes(TimestampStandard.SQL)::readsTimes).count();
    long iso =
        places(fields).filter(new StockTypes(TimestampStandard.ISO_8601)::readsTimes).count();
    return new StockTypes(
        spaced == iso
            ? preferred
            : spaced > iso ? TimestampStandard.SQL : TimestampStandard.ISO_8601);
  }

  /** The facts of this place and of every one below it. */
  static Stream<Facts> places(Shape shape) {
    return Stream.concat(
        Stream.of(shape.facts()),
        Stream.concat(shape.fields().values().stream(), Stream.ofNullable(shape.element()))
            .flatMap(StockTypes::places));
  }

  private boolean readsTimes(Facts facts) {
    Trait other = standard == TimestampStandard.SQL ? Trait.T_BEFORE_TIME : Trait.SPACE_BEFORE_TIME;
    return facts.type().is(LogicalTypeFamily.TIMESTAMP)
        && !facts.has(other)
        && !facts.has(Trait.DATE)
        && !facts.has(Trait.NUMERIC_OFFSET);
  }

  LogicalType readable(LogicalType type, Shape shape) {
    if (type instanceof RowType row) {
      return new RowType(
          row.getFields().stream()
              .map(
                  field ->
                      new RowType.RowField(
                          field.getName(),
                          readable(field.getType(), shape.at(List.of(field.getName())))))
              .toList());
    } else if (type instanceof ArrayType array && shape.element() != null) {
      return new ArrayType(readable(array.getElementType(), shape.element()));
    }
    boolean unreadable =
        type.is(LogicalTypeFamily.TIMESTAMP)
            && shape.facts().hasValues()
            && !readsTimes(shape.facts());
    return unreadable ? VarCharType.STRING_TYPE : type.copy(true);
  }

  /** A type as people write it, with every field name quoted. */
  static String sql(LogicalType type) {
    String notNull = type.isNullable() ? "" : " NOT NULL";
    if (type instanceof MapType map) {
      return "MAP<" + sql(map.getKeyType()) + ", " + sql(map.getValueType()) + ">" + notNull;
    }
    if (type instanceof RowType row) {
      return row.getFields().stream()
          .map(field -> Quoting.name(field.getName()) + " " + sql(field.getType()))
          .collect(Collectors.joining(", ", "ROW<", ">" + notNull));
    }
    return type instanceof ArrayType array
        ? "ARRAY<" + sql(array.getElementType()) + ">" + notNull
        : type.asSummaryString();
  }
}
