package dev.weir.connector.odps.type;

import static org.apache.flink.table.types.logical.utils.LogicalTypeChecks.getPrecision;
import static org.apache.flink.table.types.logical.utils.LogicalTypeChecks.getScale;

import com.aliyun.odps.Column;
import com.aliyun.odps.type.TypeInfo;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.DoubleType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;

/**
 * The types in which a query's values reach the sink whole. Flink's implicit casts would cut long
 * text and turn a large number into NULL, where the sink refuses both. And they would move an
 * instant, by casting it in the session's zone while the sink reads the project's.
 */
public final class UncutTypes {
  private UncutTypes() {}

  /** What to declare the column as, for a query that gives it this type. */
  public static LogicalType of(Column column, LogicalType declared, LogicalType given) {
    OdpsTypes.requireMatch(column, declared);
    return of(column.getTypeInfo(), declared, given);
  }

  private static LogicalType of(TypeInfo stored, LogicalType declared, LogicalType given) {
    boolean nullable = declared.isNullable();
    if (declared.is(LogicalTypeFamily.CHARACTER_STRING)) {
      return VarCharType.STRING_TYPE.copy(nullable);
    } else if (declared instanceof DecimalType && given.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)) {
      return new DoubleType(nullable);
    } else if (declared instanceof DecimalType && given.is(LogicalTypeFamily.EXACT_NUMERIC)) {
      // More places than the value has would leave too few digits before the point.
      return new DecimalType(
          nullable, DecimalType.MAX_PRECISION, Math.min(getScale(declared), getScale(given)));
    } else if (given instanceof LocalZonedTimestampType && OdpsTypes.isInstant(stored)) {
      return new LocalZonedTimestampType(nullable, getPrecision(declared));
    }
    List<LogicalType> parts = declared.getChildren();
    if (parts.isEmpty()
        || given.getTypeRoot() != declared.getTypeRoot()
        || given.getChildren().size() != parts.size()) {
      return declared;
    }
    LogicalType[] uncut =
        IntStream.range(0, parts.size())
            .mapToObj(
                i ->
                    of(OdpsTypes.children(stored).get(i), parts.get(i), given.getChildren().get(i)))
            .toArray(LogicalType[]::new);
    if (declared instanceof RowType row) {
      return RowType.of(nullable, uncut, row.getFieldNames().toArray(String[]::new));
    }
    return declared instanceof MapType
        ? new MapType(nullable, uncut[0], uncut[1])
        : new ArrayType(nullable, uncut[0]);
  }
}
