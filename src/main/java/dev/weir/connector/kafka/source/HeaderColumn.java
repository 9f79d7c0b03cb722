package dev.weir.connector.kafka.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.schema.TableLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.MapType;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;

/** A message's headers in SQL: each name with all of its values, in order. */
public final class HeaderColumn {
  /** The key of the metadata, and the column's name unless a field has that. */
  public static final String NAME = "headers";

  public static final DataType TYPE =
      DataTypes.MAP(DataTypes.STRING().notNull(), DataTypes.ARRAY(DataTypes.BYTES()));

  private HeaderColumn() {}

  public static String nameIn(TableLayout layout) {
    String name = NAME;
    for (int suffix = 2; layout.column(name).isPresent(); suffix++) {
      name = NAME + "_" + suffix;
    }
    return name;
  }

  /** A name may map to one value or to several, as text or as bytes. */
  public static boolean canBeWrittenFrom(LogicalType type) {
    return type instanceof MapType map
        && map.getKeyType().is(LogicalTypeFamily.CHARACTER_STRING)
        && (map.getValueType() instanceof ArrayType array
                ? array.getElementType()
                : map.getValueType())
            .isAnyOf(LogicalTypeFamily.CHARACTER_STRING, LogicalTypeFamily.BINARY_STRING);
  }

  /** Names and values in turn, which Flink can serialize. */
  static byte[][] flatten(Headers headers) {
    Header[] all = headers.toArray();
    byte[][] flat = new byte[2 * all.length][];
    for (int i = 0; i < all.length; i++) {
      flat[2 * i] = all[i].key().getBytes(UTF_8);
      flat[2 * i + 1] = all[i].value();
    }
    return flat;
  }

  /** The row with the column at its end. */
  static RowData append(RowData row, byte[][] flat) {
    Map<StringData, List<byte[]>> values = new LinkedHashMap<>();
    for (int i = 0; i < flat.length; i += 2) {
      values
          .computeIfAbsent(StringData.fromBytes(flat[i]), first -> new ArrayList<>())
          .add(flat[i + 1]);
    }
    Map<StringData, GenericArrayData> map = new LinkedHashMap<>();
    values.forEach((name, all) -> map.put(name, new GenericArrayData(all.toArray(new byte[0][]))));
    return new JoinedRowData(row.getRowKind(), row, GenericRowData.of(new GenericMapData(map)));
  }
}
