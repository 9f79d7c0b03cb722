package dev.weir.connector.kafka;

import dev.weir.connector.kafka.source.HeaderColumn;
import dev.weir.problem.ProblemException;
import dev.weir.schema.TableColumn;
import dev.weir.schema.TableLayout;
import dev.weir.sql.Quoting;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.RowType.RowField;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Decides which of a topic's columns an INSERT without a column list fills. */
record InsertColumns(TableLayout layout) {
  private static final Pattern UNNAMED = Pattern.compile("EXPR\\$\\d+");

  /**
   * Inferred columns are in the order in which their fields were first met, so two topics with the
   * same fields can differ in it. Names therefore count before places.
   */
  List<String> filledBy(List<String> given) {
    List<String> all = layout.columns().stream().map(TableColumn::name).toList();
    List<String> fields =
        layout.columns().stream()
            .filter(column -> column.origin().isKey() || column.origin().isValue())
            .map(TableColumn::name)
            .toList();
    boolean fitsByPlace = given.size() == all.size() || given.size() == fields.size();
    if (given.stream().allMatch(this::namesColumn)
        && (!layout.options().value().prefix().isEmpty()
            || !fitsByPlace
            || fields.isEmpty()
            || given.stream().anyMatch(all::contains))) {
      return given;
    } else if (fitsByPlace && !fields.isEmpty()) {
      List<String> byPlace = given.size() == all.size() ? all : fields;
      if (IntStream.range(0, given.size())
          .allMatch(at -> !all.contains(given.get(at)) || byPlace.get(at).equals(given.get(at)))) {
        return byPlace;
      }
    }
    throw new ProblemException(
        "The query's columns match the topic's neither by name nor by place. Name them, as in INSERT INTO … (%s)."
            .formatted(
                fields.isEmpty()
                    ? layout.options().key().prefix()
                        + "id, "
                        + layout.options().value().prefix()
                        + "name"
                    : StringUtils.abbreviate(
                        fields.stream()
                            .map(Quoting::nameIfNeeded)
                            .collect(Collectors.joining(", ")),
                        "…",
                        400)));
  }

  private boolean namesColumn(String name) {
    String keyPrefix = layout.options().key().prefix();
    return layout.column(name).isPresent()
        || name.equals(HeaderColumn.nameIn(layout))
        || (!UNNAMED.matcher(name).matches()
            && (name.startsWith(layout.options().value().prefix())
                || (!keyPrefix.isEmpty() && name.startsWith(keyPrefix))));
  }

  /** The given type, in which a ROW(…) whose fields have no names takes those of the column. */
  static LogicalType named(LogicalType given, LogicalType column) {
    if (given instanceof ArrayType items && column instanceof ArrayType wanted) {
      return new ArrayType(
          given.isNullable(), named(items.getElementType(), wanted.getElementType()));
    } else if (given instanceof RowType row
        && column instanceof RowType wanted
        && row.getFieldCount() == wanted.getFieldCount()
        && row.getFieldNames().stream().allMatch(UNNAMED.asMatchPredicate())) {
      return new RowType(
          given.isNullable(),
          IntStream.range(0, row.getFieldCount())
              .mapToObj(
                  at ->
                      new RowField(
                          wanted.getFieldNames().get(at),
                          named(row.getTypeAt(at), wanted.getTypeAt(at))))
              .toList());
    }
    return given;
  }

  static boolean hasUnnamedFields(LogicalType type) {
    return LogicalTypeChecks.hasNested(
        type,
        part ->
            part instanceof RowType row
                && row.getFieldNames().stream().anyMatch(UNNAMED.asMatchPredicate()));
  }
}
