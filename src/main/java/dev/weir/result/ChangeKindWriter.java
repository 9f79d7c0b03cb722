package dev.weir.result;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/** Puts each row's change kind before its values. */
final class ChangeKindWriter implements RowWriter {
  private final RowWriter target;

  ChangeKindWriter(RowWriter target) {
    this.target = target;
  }

  /** The added column is {@code op}, with underscores before it if that name is taken. */
  static List<ResultColumn> withKind(List<ResultColumn> columns) {
    List<String> taken = columns.stream().map(ResultColumn::name).toList();
    String name = "op";
    while (taken.contains(name)) {
      name = "_" + name;
    }
    List<ResultColumn> all = new ArrayList<>(columns);
    all.add(0, new ResultColumn(name, VarCharType.STRING_TYPE));
    return all;
  }

  @Override
  public void write(ResultRow row) throws IOException {
    List<@Nullable Object> values = new ArrayList<>(row.values().size() + 1);
    values.add(row.kind().shortString());
    values.addAll(row.values());
    target.write(new ResultRow(row.kind(), values));
  }

  @Override
  public void flush() throws IOException {
    target.flush();
  }

  @Override
  public List<String> finish() throws IOException {
    return target.finish();
  }
}
