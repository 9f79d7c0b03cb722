package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.Field.Basis;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.types.RowKind;

/** Small tables, rows and rules. */
public final class Tables {
  static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");
  static final RowData NO_METADATA = new GenericRowData(0);

  private Tables() {}

  /**
   * With a key, it is a change stream. A column whose name begins with `unseen` has no type yet.
   */
  public static SourceTable table(String id, String columns, String... key) {
    return new SourceTable(
        TableId.of(id.split("/", -1)),
        TableSchema.of(fields(columns), List.of(key)),
        key.length > 0);
  }

  static List<Field> fields(String columns) {
    var row =
        (RowType) LogicalTypeParser.parse("ROW<" + columns + ">", Tables.class.getClassLoader());
    return row.getFields().stream()
        .map(
            field ->
                new Field(
                    field.getName(),
                    field.getType(),
                    field.getName().startsWith("unseen") ? Basis.UNKNOWN : Basis.INFERRED))
        .toList();
  }

  static RowData row(Object... values) {
    return change(RowKind.INSERT, values);
  }

  static RowData change(RowKind kind, Object... values) {
    return GenericRowData.ofKind(
        kind,
        Stream.of(values).map(v -> v instanceof String s ? StringData.fromString(s) : v).toArray());
  }

  static TransformRule rule(String projection, String filter, String... primaryKeys) {
    return new TransformRule(
        TablePattern.ALL,
        CdcSyntax.projection(projection, Origin.NOWHERE),
        filter == null ? null : CdcSyntax.filter(filter, Origin.NOWHERE),
        new ColumnNames(List.of(primaryKeys), Origin.NOWHERE),
        ColumnNames.NONE,
        Map.of(),
        false);
  }

  static Transforms rules(TransformRule... rules) {
    return TransformRules.of(List.of(rules), TOKYO);
  }

  static Transform bind(TransformRule rule, SourceTable table) {
    return rules(rule).bind(table, List.of());
  }

  /** Such as "+I(1,a)", or "null" for a row that is dropped. */
  static String apply(Transform transform, RowData row) {
    return String.valueOf(transform.apply(row, NO_METADATA));
  }

  static String describe(Transform transform) {
    return transform.output().fields().stream()
        .map(field -> field.name() + " " + field.type() + " " + field.basis())
        .collect(Collectors.joining(", "));
  }
}
