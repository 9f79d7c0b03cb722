package dev.weir.connector.odps.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.Column;
import com.aliyun.odps.data.Binary;
import com.aliyun.odps.data.Struct;
import com.aliyun.odps.type.TypeInfo;
import dev.weir.problem.ProblemException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.TimestampType;
import org.jspecify.annotations.Nullable;

/** Converts values as the SDK's record reader gives them. */
public record ToFlink(ZoneId zone) {
  public Conversion of(Column column, LogicalType declared) {
    OdpsTypes.requireMatch(column, declared);
    return of(column.getName(), column.getTypeInfo(), declared);
  }

  /** A partition's values are text, whatever their type. */
  public static Object partitionValue(String text, LogicalType declared) {
    return switch (declared.getTypeRoot()) {
      case TINYINT -> Byte.valueOf(text);
      case SMALLINT -> Short.valueOf(text);
      case INTEGER -> Integer.valueOf(text);
      case BIGINT -> Long.valueOf(text);
      case CHAR, VARCHAR -> StringData.fromBytes(text.getBytes(UTF_8));
      default ->
          throw new ProblemException("Weir cannot read partition values of type " + declared + ".");
    };
  }

  private Conversion of(String column, TypeInfo type, LogicalType declared) {
    List<TypeInfo> children = OdpsTypes.children(type);
    Conversion[] inner = new Conversion[children.size()];
    Arrays.setAll(inner, i -> of(column, children.get(i), declared.getChildren().get(i)));
    ZoneRules rules = (declared instanceof TimestampType ? zone : ZoneOffset.UTC).getRules();
    return switch (type.getOdpsType()) {
      case STRING -> value -> StringData.fromBytes((byte[]) value);
      case CHAR, VARCHAR, JSON -> value -> StringData.fromBytes(value.toString().getBytes(UTF_8));
      case BINARY -> value -> ((Binary) value).data();
      case DECIMAL ->
          switch (declared.getTypeRoot()) {
            case DECIMAL -> value -> exactly((BigDecimal) value, (DecimalType) declared, column);
            case DOUBLE -> value -> ((BigDecimal) value).doubleValue();
            default -> value -> StringData.fromString(((BigDecimal) value).toPlainString());
          };
      case DATE -> value -> Math.toIntExact(((LocalDate) value).toEpochDay());
      case DATETIME -> value -> wallClock(((ZonedDateTime) value).toInstant(), rules);
      case TIMESTAMP -> value -> wallClock((Instant) value, rules);
      case TIMESTAMP_NTZ -> value -> TimestampData.fromLocalDateTime((LocalDateTime) value);
      case ARRAY ->
          value -> new GenericArrayData(((List<?>) value).stream().map(inner[0]::orNull).toArray());
      case MAP ->
          value -> {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            ((Map<?, ?>) value)
                .forEach((key, item) -> map.put(inner[0].orNull(key), inner[1].orNull(item)));
            return new GenericMapData(map);
          };
      case STRUCT ->
          value -> {
            GenericRowData row = new GenericRowData(inner.length);
            for (int i = 0; i < inner.length; i++) {
              row.setField(i, inner[i].orNull(((Struct) value).getFieldValue(i)));
            }
            return row;
          };
      default -> value -> value;
    };
  }

  private static TimestampData wallClock(Instant instant, ZoneRules rules) {
    long seconds = instant.getEpochSecond() + rules.getOffset(instant).getTotalSeconds();
    int nanos = instant.getNano();
    return TimestampData.fromEpochMillis(seconds * 1000 + nanos / 1_000_000, nanos % 1_000_000);
  }

  private static DecimalData exactly(BigDecimal value, DecimalType type, String column) {
    DecimalData fitted = DecimalData.fromBigDecimal(value, type.getPrecision(), type.getScale());
    if (fitted == null
        || (value.scale() > type.getScale() && fitted.toBigDecimal().compareTo(value) != 0)) {
      throw new ProblemException(
          "Column `%s` holds %s, which does not fit %s. Declare it as STRING in a table of your own."
              .formatted(column, value.toPlainString(), type.copy(true)));
    }
    return fitted;
  }
}
