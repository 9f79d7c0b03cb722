package dev.weir.connector.odps.client;

import static java.util.stream.Collectors.joining;

import dev.weir.connector.odps.type.OdpsTypes;
import dev.weir.problem.ProblemException;
import dev.weir.sql.Quoting;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Writes MaxCompute's DDL. The SDK's own leaves backslashes and partition values unescaped. */
public final class OdpsDdl {
  /** A column to create. */
  public record NewColumn(String name, LogicalType type, @Nullable String comment) {}

  private static final Set<String> PARTITION_TYPES =
      Set.of("STRING", "TINYINT", "SMALLINT", "INT", "BIGINT");

  private OdpsDdl() {}

  /** The name is as SQL writes it. A lifecycle is in days, and zero for none. */
  public static String createTable(
      String name,
      boolean ifNotExists,
      List<NewColumn> columns,
      List<NewColumn> partitions,
      @Nullable String comment,
      int lifecycle) {
    OdpsTypes.requireDistinct(
        Stream.concat(columns.stream(), partitions.stream()).map(NewColumn::name).toList());
    if (columns.isEmpty()) {
      throw new ProblemException("A MaxCompute table needs a column that is not a partition key.");
    }
    for (NewColumn key : partitions) {
      if (!PARTITION_TYPES.contains(OdpsTypes.toOdps(key.type()))) {
        throw new ProblemException(
            "Partition key `%s` must be STRING or an integer in MaxCompute, not %s."
                .formatted(key.name(), key.type()));
      }
    }
    return "CREATE TABLE "
        + (ifNotExists ? "IF NOT EXISTS " : "")
        + name
        + columns.stream()
            .map(column -> column(column, !column.type().isNullable()))
            .collect(joining(",\n  ", " (\n  ", "\n)"))
        + comment("\n", comment)
        + (partitions.isEmpty()
            ? ""
            : partitions.stream()
                .map(key -> column(key, false))
                .collect(joining(", ", "\nPARTITIONED BY (", ")")))
        + (lifecycle > 0 ? "\nLIFECYCLE " + lifecycle : "")
        + ";";
  }

  public static String dropTable(TableRef table) {
    return "DROP TABLE IF EXISTS " + table.quoted() + ";";
  }

  static String addPartition(TableRef table, PartitionId partition) {
    return partition.asMap().entrySet().stream()
        .map(level -> Quoting.name(level.getKey()) + "=" + literal(level.getValue()))
        .collect(
            joining(
                ", ", "ALTER TABLE " + table.quoted() + " ADD IF NOT EXISTS PARTITION (", ");"));
  }

  private static String column(NewColumn column, boolean required) {
    return Quoting.name(OdpsTypes.lowerCase(column.name()))
        + " "
        + OdpsTypes.toOdps(column.type())
        + (required ? " NOT NULL" : "")
        + comment(" ", column.comment());
  }

  private static String comment(String separator, @Nullable String text) {
    return text == null || text.isEmpty() ? "" : separator + "COMMENT " + literal(text);
  }

  private static String literal(String text) {
    return "'"
        + StringUtils.replaceEach(
            text,
            new String[] {"\\", "'", ";", "\n", "\r"},
            new String[] {"\\\\", "\\'", "\\;", "\\n", "\\r"})
        + "'";
  }
}
