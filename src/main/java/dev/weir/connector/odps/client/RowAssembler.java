package dev.weir.connector.odps.client;

import com.aliyun.odps.Column;
import com.aliyun.odps.TableSchema;
import com.aliyun.odps.data.ArrayRecord;
import dev.weir.connector.odps.type.Conversion;
import dev.weir.connector.odps.type.OdpsTypes;
import dev.weir.connector.odps.type.ToFlink;
import dev.weir.problem.ProblemException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the SDK's record, so that each value goes straight into a Flink row, unchanged by
 * its checks.
 */
final class RowAssembler extends ArrayRecord {
  private static final long serialVersionUID = 1;

  private final transient List<Column> downloaded = new ArrayList<>();
  private final transient Conversion[] conversions;
  private final transient Object[] partitionValues;
  private final transient Object[] values;
  private final transient RowType type;
  private final int[] positions;
  private int unreadable = -1;

  RowAssembler(TableSchema schema, PartitionId partition, RowType type, ZoneId zone) {
    super(new Column[0], false);
    this.type = type;
    int width = type.getFieldCount();
    conversions = new Conversion[width];
    partitionValues = new Object[width];
    positions = new int[width];
    Map<String, String> levels = partition.asMap();
    Map<Integer, Integer> wanted = new TreeMap<>();
    for (int i = 0; i < width; i++) {
      String name = OdpsTypes.lowerCase(type.getFieldNames().get(i));
      String level = levels.get(name);
      if (level != null) {
        partitionValues[i] = ToFlink.partitionValue(level, type.getTypeAt(i));
      } else if (schema.containsColumn(name)) {
        wanted.put(schema.getColumnIndex(name), i);
      } else {
        throw new ProblemException("The MaxCompute table no longer has a column `" + name + "`.");
      }
    }
    wanted.forEach(
        (index, position) -> {
          positions[downloaded.size()] = position;
          conversions[downloaded.size()] =
              new ToFlink(zone).of(schema.getColumn(index), type.getTypeAt(position));
          downloaded.add(schema.getColumn(index));
        });
    values = new Object[downloaded.size()];
  }

  /** The columns to ask for, in the table's order. Partition columns are never sent. */
  List<Column> downloaded() {
    return downloaded;
  }

  /** The reader asks this to clear a record, before each attempt at one. */
  @Override
  public int getColumnCount() {
    Arrays.fill(values, null);
    unreadable = -1;
    return 0;
  }

  /** The reader sets nothing for a null, so a null here is a decimal that it could not parse. */
  @Override
  public void set(int column, @Nullable Object value) {
    if (value == null) {
      unreadable = column;
    } else {
      values[column] = value;
    }
  }

  /** To be called once the record's checksum has passed. */
  RowData row() {
    if (unreadable >= 0) {
      throw new ProblemException(
          "Column `"
              + downloaded.get(unreadable).getName()
              + "` holds a DECIMAL that is not a number.");
    }
    GenericRowData row = GenericRowData.of(partitionValues);
    for (int i = 0; i < values.length; i++) {
      if (values[i] != null) {
        row.setField(positions[i], conversions[i].apply(values[i]));
      } else if (!type.getTypeAt(positions[i]).isNullable()) {
        throw new ProblemException(
            "Column `" + downloaded.get(i).getName() + "` is declared NOT NULL, but holds a null.");
      }
    }
    return row;
  }
}
