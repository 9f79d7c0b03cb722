package dev.weir.connector.odps.type;

import static org.apache.flink.table.types.logical.utils.LogicalTypeChecks.getLength;
import static org.apache.flink.table.types.logical.utils.LogicalTypeChecks.getPrecision;
import static org.apache.flink.table.types.logical.utils.LogicalTypeChecks.getScale;

import com.aliyun.odps.Column;
import com.aliyun.odps.OdpsType;
import com.aliyun.odps.type.ArrayTypeInfo;
import com.aliyun.odps.type.CharTypeInfo;
import com.aliyun.odps.type.DecimalTypeInfo;
import com.aliyun.odps.type.MapTypeInfo;
import com.aliyun.odps.type.StructTypeInfo;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.VarcharTypeInfo;
import dev.weir.problem.ProblemException;
import dev.weir.sql.Quoting;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.BooleanType;
import org.apache.flink.table.types.logical.CharType;
import org.apache.flink.table.types.logical.DateType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.DoubleType;
import org.apache.flink.table.types.logical.FloatType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.SmallIntType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.TinyIntType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;

/** The two type maps. */
public final class OdpsTypes {
  private static final int LONGEST_CHAR = 255;

  private OdpsTypes() {}

  /** A type that Tunnel's records cannot carry shows as STRING, and fails only if it is read. */
  public static LogicalType toFlink(TypeInfo type) {
    return switch (type.getOdpsType()) {
      case BOOLEAN -> new BooleanType();
      case TINYINT -> new TinyIntType();
      case SMALLINT -> new SmallIntType();
      case INT -> new IntType();
      case BIGINT -> new BigIntType();
      case FLOAT -> new FloatType();
      case DOUBLE -> new DoubleType();
      // The DECIMAL of old, with no precision, has 54 digits.
      case DECIMAL ->
          new DecimalType(
              Math.min(DecimalType.MAX_PRECISION, ((DecimalTypeInfo) type).getPrecision()),
              ((DecimalTypeInfo) type).getScale());
      case CHAR -> new CharType(((CharTypeInfo) type).getLength());
      case VARCHAR -> new VarCharType(((VarcharTypeInfo) type).getLength());
      case BINARY -> new VarBinaryType(VarBinaryType.MAX_LENGTH);
      case DATE -> new DateType();
      case DATETIME -> new TimestampType(3);
      case TIMESTAMP, TIMESTAMP_NTZ -> new TimestampType(9);
      case ARRAY -> new ArrayType(toFlink(children(type).get(0)));
      case MAP -> new MapType(toFlink(children(type).get(0)), toFlink(children(type).get(1)));
      // The SDK gives these names in upper case, though the service keeps them in lower.
      case STRUCT ->
          RowType.of(
              children(type).stream().map(OdpsTypes::toFlink).toArray(LogicalType[]::new),
              ((StructTypeInfo) type)
                  .getFieldNames().stream().map(OdpsTypes::lowerCase).toArray(String[]::new));
      default -> VarCharType.STRING_TYPE;
    };
  }

  /** As MaxCompute's DDL writes it. */
  public static String toOdps(LogicalType type) {
    List<LogicalType> children = type.getChildren();
    return switch (type.getTypeRoot()) {
      case BOOLEAN, TINYINT, SMALLINT, BIGINT, FLOAT, DOUBLE, DATE -> type.getTypeRoot().name();
      case INTEGER -> "INT";
      case DECIMAL -> "DECIMAL(%s,%s)".formatted(getPrecision(type), getScale(type));
      case CHAR -> getLength(type) <= LONGEST_CHAR ? "CHAR(" + getLength(type) + ")" : "STRING";
      case VARCHAR -> "STRING";
      case BINARY, VARBINARY -> "BINARY";
      case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          getPrecision(type) <= 3 ? "DATETIME" : "TIMESTAMP";
      case ARRAY -> "ARRAY<" + toOdps(children.get(0)) + ">";
      case MAP -> "MAP<" + toOdps(children.get(0)) + "," + toOdps(children.get(1)) + ">";
      case ROW -> struct((RowType) type);
      default ->
          throw new ProblemException(
              "MaxCompute has no type like " + type.copy(true).asSummaryString() + ". Use STRING.");
    };
  }

  private static String struct(RowType row) {
    requireDistinct(row.getFieldNames());
    StringJoiner fields = new StringJoiner(",", "STRUCT<", ">");
    for (RowType.RowField field : row.getFields()) {
      // The SDK could not parse the table's description again.
      if (!field.getName().matches("[\\p{L}\\p{N}_]+")) {
        throw new ProblemException(
            "A STRUCT's field is named with letters, digits and _ only, which `"
                + field.getName()
                + "` is not.");
      }
      fields.add(Quoting.name(lowerCase(field.getName())) + ":" + toOdps(field.getType()));
    }
    return fields.toString();
  }

  public static String lowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  public static void requireDistinct(List<String> names) {
    Map<String, String> seen = new HashMap<>();
    for (String name : names) {
      String twin = seen.put(lowerCase(name), name);
      if (twin != null) {
        throw new ProblemException(
            "MaxCompute keeps names in lower case, where `%s` and `%s` are the same. Rename one."
                .formatted(twin, name));
      }
    }
  }

  /** Whether it holds DATETIME or TIMESTAMP values, which need a zone to be shown in. */
  public static boolean holdsInstants(TypeInfo type) {
    return isInstant(type) || children(type).stream().anyMatch(OdpsTypes::holdsInstants);
  }

  /** Refuses a Flink type that would not hold the column's values as they are. */
  public static void requireMatch(Column column, LogicalType declared) {
    if (!isCarried(column.getTypeInfo())) {
      throw new ProblemException(
          "Column `%s` is %s, which Weir cannot read or write. Leave it out."
              .formatted(column.getName(), column.getTypeInfo().getTypeName()));
    }
    if (!matches(column.getTypeInfo(), declared)) {
      throw new ProblemException(
          "Column `%s` is %s in MaxCompute, so it must be declared as %s, not %s."
              .formatted(
                  column.getName(),
                  column.getTypeInfo().getTypeName(),
                  toFlink(column.getTypeInfo()).asSummaryString(),
                  declared.copy(true).asSummaryString()));
    }
  }

  private static boolean matches(TypeInfo type, LogicalType declared) {
    LogicalType mapped = toFlink(type);
    List<TypeInfo> children = children(type);
    if (!children.isEmpty()) {
      return mapped.getTypeRoot() == declared.getTypeRoot()
          && children.size() == declared.getChildren().size()
          && (!(declared instanceof RowType row)
              || row.getFieldNames().stream()
                  .map(OdpsTypes::lowerCase)
                  .toList()
                  .equals(((RowType) mapped).getFieldNames()))
          && IntStream.range(0, children.size())
              .allMatch(i -> matches(children.get(i), declared.getChildren().get(i)));
    }
    if (declared instanceof LocalZonedTimestampType) {
      return isInstant(type) && getPrecision(declared) == getPrecision(mapped);
    }
    if (declared.copy(true).equals(VarCharType.STRING_TYPE)) {
      return mapped.is(LogicalTypeFamily.CHARACTER_STRING) || mapped instanceof DecimalType;
    }
    // Each decimal is checked as it is read or written.
    return (declared.isAnyOf(LogicalTypeRoot.DECIMAL, LogicalTypeRoot.DOUBLE)
            && mapped instanceof DecimalType)
        || declared.copy(true).asSerializableString().equals(mapped.asSerializableString());
  }

  public static boolean isCarried(TypeInfo type) {
    return type.getOdpsType() == OdpsType.STRING
        || type.getOdpsType() == OdpsType.JSON
        || (!toFlink(type).equals(VarCharType.STRING_TYPE)
            && children(type).stream().allMatch(OdpsTypes::isCarried));
  }

  static boolean isInstant(TypeInfo type) {
    return type.getOdpsType() == OdpsType.DATETIME || type.getOdpsType() == OdpsType.TIMESTAMP;
  }

  static List<TypeInfo> children(TypeInfo type) {
    if (type instanceof ArrayTypeInfo array) {
      return List.of(array.getElementTypeInfo());
    } else if (type instanceof MapTypeInfo map) {
      return List.of(map.getKeyTypeInfo(), map.getValueTypeInfo());
    }
    return type instanceof StructTypeInfo struct ? struct.getFieldTypeInfos() : List.of();
  }
}
