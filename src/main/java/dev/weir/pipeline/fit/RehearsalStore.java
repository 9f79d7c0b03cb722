package dev.weir.pipeline.fit;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.pipeline.target.Store;
import dev.weir.pipeline.target.TargetTable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Looks at a real store, and keeps every change to itself. */
final class RehearsalStore implements Store {
  private final Store real;
  private final Map<TableId, TargetTable> changed = new HashMap<>();

  RehearsalStore(Store real) {
    this.real = real;
  }

  @Override
  public String identity() {
    return real.identity();
  }

  @Override
  public Optional<TargetTable> find(TableId table) {
    return Optional.ofNullable(changed.get(table)).or(() -> real.find(table));
  }

  @Override
  public boolean holdsRows(TableId table) {
    return real.holdsRows(table);
  }

  @Override
  public TableSchema plan(TableId table, TableSchema wanted) {
    return real.plan(table, wanted);
  }

  @Override
  public TargetTable create(TableId table, TableSchema wanted) {
    return keep(new TargetTable(table, "", 0, plan(table, wanted)));
  }

  @Override
  public TargetTable alter(TableId table, List<Field> columns) {
    TargetTable old = find(table).orElseThrow();
    Map<String, Field> fields = new LinkedHashMap<>();
    old.schema().fields().forEach(field -> fields.put(field.name(), field));
    columns.forEach(field -> fields.put(field.name(), field));
    TableSchema schema = old.schema().withFields(List.copyOf(fields.values()));
    return keep(new TargetTable(table, old.incarnation(), old.version() + 1, schema));
  }

  private TargetTable keep(TargetTable table) {
    changed.put(table.id(), table);
    return table;
  }

  /** The real store is its owner's to close. */
  @Override
  public void close() {}
}
