package dev.weir.connector.paimon;

import dev.weir.problem.ProblemException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.DelegatedFileStoreTable;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.InnerTableRead;
import org.apache.paimon.table.source.TableRead;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * A table with the columns that a query was planned for. If a pipeline widens one while the query
 * runs, Paimon would cast the new files back, and show 1.5 as 1. This table stops the query.
 */
final class PlannedTable extends DelegatedFileStoreTable {
  private static final long serialVersionUID = 1;

  PlannedTable(FileStoreTable wrapped) {
    super(wrapped);
  }

  @Override
  public InnerTableRead newRead() {
    return (InnerTableRead)
        Proxy.newProxyInstance(
            InnerTableRead.class.getClassLoader(),
            new Class<?>[] {InnerTableRead.class},
            new CheckedRead(wrapped.newRead()));
  }

  @Override
  public FileStoreTable copy(Map<String, String> options) {
    return new PlannedTable(wrapped.copy(options));
  }

  @Override
  public FileStoreTable copy(TableSchema schema) {
    return new PlannedTable(wrapped.copy(schema));
  }

  @Override
  public FileStoreTable copyWithoutTimeTravel(Map<String, String> options) {
    return new PlannedTable(wrapped.copyWithoutTimeTravel(options));
  }

  @Override
  public FileStoreTable copyWithLatestSchema() {
    return new PlannedTable(wrapped.copyWithLatestSchema());
  }

  @Override
  public FileStoreTable switchToBranch(String branch) {
    return new PlannedTable(wrapped.switchToBranch(branch));
  }

  /** Fields that the later type has added do no harm. */
  private static boolean readsAlike(DataType planned, DataType later) {
    if (planned instanceof RowType before && later instanceof RowType after) {
      return before.getFields().stream()
          .allMatch(
              field ->
                  after.containsField(field.id())
                      && readsAlike(field.type(), after.getField(field.id()).type()));
    } else if (planned instanceof ArrayType before && later instanceof ArrayType after) {
      return readsAlike(before.getElementType(), after.getElementType());
    } else if (planned instanceof MapType before && later instanceof MapType after) {
      return readsAlike(before.getValueType(), after.getValueType());
    }
    return planned.equalsIgnoreNullable(later);
  }

  /** Passes everything on, and looks at the files of each split first. */
  private final class CheckedRead implements InvocationHandler {
    private final Set<Long> checked = new HashSet<>();
    private TableRead read;
    private RowType columns = rowType();

    CheckedRead(TableRead read) {
      this.read = read;
    }

    @Override
    public @Nullable Object invoke(
        Object proxy, Method method, @Nullable Object @Nullable [] arguments) throws Throwable {
      Object first = arguments == null ? null : arguments[0];
      if (first instanceof RowType projected) {
        columns = projected;
      } else if (first instanceof DataSplit split) {
        split.dataFiles().stream()
            .map(DataFileMeta::schemaId)
            .filter(id -> id > schema().id() && checked.add(id))
            .forEach(this::check);
      }
      try {
        Object result = method.invoke(read, arguments);
        if (result instanceof TableRead configured) {
          read = configured;
          return proxy;
        }
        return result;
      } catch (InvocationTargetException e) {
        throw e.getTargetException();
      }
    }

    private void check(long schemaId) {
      RowType later = schemaManager().schema(schemaId).logicalRowType();
      for (DataField column : columns.getFields()) {
        if (rowType().containsField(column.id())
            && !readsAlike(new RowType(List.of(column)), later)) {
          throw new ProblemException(
              "Column `%s` of %s was changed while this query ran. Run it again."
                  .formatted(column.name(), fullName()));
        }
      }
    }
  }
}
