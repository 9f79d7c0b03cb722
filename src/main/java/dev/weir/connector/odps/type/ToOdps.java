package dev.weir.connector.odps.type;

import com.aliyun.odps.Column;
import com.aliyun.odps.data.Binary;
import com.aliyun.odps.data.Char;
import com.aliyun.odps.data.SimpleJsonValue;
import com.aliyun.odps.data.SimpleStruct;
import com.aliyun.odps.data.Varchar;
import com.aliyun.odps.type.DecimalTypeInfo;
import com.aliyun.odps.type.StructTypeInfo;
import com.aliyun.odps.type.TypeInfo;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.TimestampType;
import org.jspecify.annotations.Nullable;

/** Converts Flink's values for the SDK's record writer. */
public record ToOdps(ZoneId zone) {
  /** The SDK checks a larger value against the project's limit, but only if it is given as text. */
  private static final int USUAL_FIELD_BYTES = 8 << 20;

  public Conversion of(Column column, LogicalType declared) {
    OdpsTypes.requireMatch(column, declared);
    return of(column.getTypeInfo(), declared);
  }

  private Conversion of(TypeInfo type, LogicalType declared) {
    List<LogicalType> parts = declared.getChildren();
    Conversion[] inner = new Conversion[parts.size()];
    Arrays.setAll(inner, i -> of(OdpsTypes.children(type).get(i), parts.get(i)));
    ZoneId clock = declared instanceof TimestampType ? zone : ZoneOffset.UTC;
    return switch (type.getOdpsType()) {
      case STRING -> ToOdps::string;
      case CHAR -> value -> new Char(value.toString());
      case VARCHAR -> value -> new Varchar(value.toString());
      case JSON -> value -> new SimpleJsonValue(value.toString());
      case BINARY -> value -> new Binary((byte[]) value);
      case DECIMAL ->
          switch (declared.getTypeRoot()) {
            case DECIMAL ->
                value ->
                    atScale(((DecimalData) value).toBigDecimal(), type, RoundingMode.UNNECESSARY);
            case DOUBLE ->
                value -> atScale(BigDecimal.valueOf((Double) value), type, RoundingMode.HALF_UP);
            default ->
                value -> atScale(new BigDecimal(value.toString()), type, RoundingMode.UNNECESSARY);
          };
      case DATE -> value -> LocalDate.ofEpochDay((Integer) value);
      case DATETIME -> value -> moment(value, clock);
      case TIMESTAMP -> value -> moment(value, clock).toInstant();
      case TIMESTAMP_NTZ -> value -> ((TimestampData) value).toLocalDateTime();
      case ARRAY -> elements(parts.get(0), inner[0]);
      case MAP -> map(elements(parts.get(0), inner[0]), elements(parts.get(1), inner[1]));
      case STRUCT -> struct((StructTypeInfo) type, parts, inner);
      default -> value -> value;
    };
  }

  /** A STRING may hold any bytes, which decoding would change. */
  private static Object string(Object value) {
    byte[] bytes = ((StringData) value).toBytes();
    return bytes.length > USUAL_FIELD_BYTES ? value.toString() : bytes;
  }

  private static BigDecimal atScale(BigDecimal value, TypeInfo type, RoundingMode rounding) {
    return value.setScale(((DecimalTypeInfo) type).getScale(), rounding);
  }

  private static ZonedDateTime moment(Object value, ZoneId clock) {
    LocalDateTime wall = ((TimestampData) value).toLocalDateTime();
    ZonedDateTime moment = wall.atZone(clock);
    if (!moment.toLocalDateTime().equals(wall)) {
      throw new DateTimeException(
          "the clocks of " + clock + " skip " + wall + ". Name another 'timeZone'");
    }
    return moment;
  }

  private static Conversion elements(LogicalType type, Conversion element) {
    ArrayData.ElementGetter getter = ArrayData.createElementGetter(type.copy(true));
    return value -> {
      ArrayData array = (ArrayData) value;
      List<@Nullable Object> list = new ArrayList<>(array.size());
      for (int i = 0; i < array.size(); i++) {
        list.add(element.orNull(getter.getElementOrNull(array, i)));
      }
      return list;
    };
  }

  private static Conversion map(Conversion keyArray, Conversion valueArray) {
    return value -> {
      List<?> keys = (List<?>) keyArray.apply(((MapData) value).keyArray());
      List<?> values = (List<?>) valueArray.apply(((MapData) value).valueArray());
      Map<Object, Object> map = new LinkedHashMap<>();
      for (int i = 0; i < keys.size(); i++) {
        map.put(keys.get(i), values.get(i));
      }
      return map;
    };
  }

  private static Conversion struct(
      StructTypeInfo type, List<LogicalType> parts, Conversion[] inner) {
    RowData.FieldGetter[] getters = new RowData.FieldGetter[inner.length];
    Arrays.setAll(getters, i -> RowData.createFieldGetter(parts.get(i).copy(true), i));
    return value -> {
      List<@Nullable Object> fields = new ArrayList<>(inner.length);
      for (int i = 0; i < inner.length; i++) {
        fields.add(inner[i].orNull(getters[i].getFieldOrNull((RowData) value)));
      }
      return new SimpleStruct(type, fields);
    };
  }
}
