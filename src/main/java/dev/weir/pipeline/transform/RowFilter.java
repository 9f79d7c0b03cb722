package dev.weir.pipeline.transform;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Decides what becomes of a row, so that a target holds exactly the source's rows that pass. A
 * delete or an earlier image may carry nothing but the key, or zeros beside it, so only conditions
 * on the key, the metadata and the kind of event can drop it.
 */
final class RowFilter {
  private final Value.Reader[] all;
  private final Value.Reader[] onEvent;
  private final Value.Reader[] onContent;
  private final List<Value> contentColumns;
  private final boolean rekeyed;
  private final boolean softDelete;
  private boolean afterEarlierImage;

  /**
   * Takes the conditions that must all hold.
   *
   * @param rekeyed whether a needless delete could hit another row that has the same new key
   */
  RowFilter(
      List<Value> conditions, Set<String> key, boolean rekeyed, boolean softDelete, Scope scope) {
    Predicate<Value> keyOnly = value -> key.containsAll(value.sources());
    this.all = readers(conditions, value -> true);
    this.onEvent = readers(conditions, keyOnly);
    this.onContent = readers(conditions, keyOnly.negate());
    this.contentColumns = scope.columns().stream().filter(keyOnly.negate()).toList();
    this.rekeyed = rekeyed;
    this.softDelete = softDelete;
  }

  private static Value.Reader[] readers(List<Value> values, Predicate<Value> wanted) {
    return values.stream().filter(wanted).map(Value::reader).toArray(Value.Reader[]::new);
  }

  /** The kind of row to write, or null for none. */
  @Nullable RowKind outcome(RowData row, RowData metadata) {
    RowKind kind = row.getRowKind();
    boolean retracted = afterEarlierImage;
    afterEarlierImage = kind == RowKind.UPDATE_BEFORE;
    if (kind == RowKind.INSERT) {
      return hold(all, row, metadata) ? kind : null;
    } else if (!hold(onEvent, row, metadata)) {
      return null;
    } else if (kind == RowKind.UPDATE_AFTER) {
      return hold(onContent, row, metadata) ? kind : rekeyed && retracted ? null : RowKind.DELETE;
    }
    boolean soft = softDelete && kind == RowKind.DELETE;
    boolean unwanted =
        (soft || rekeyed) && hasContent(row, metadata) && !hold(onContent, row, metadata);
    if (unwanted) {
      // Written as an insert, it would bring in a row that the filter keeps out.
      return rekeyed ? null : kind;
    }
    return soft ? RowKind.INSERT : kind;
  }

  private boolean hasContent(RowData row, RowData metadata) {
    return contentColumns.stream().anyMatch(column -> column.reader().read(row, metadata) != null);
  }

  private static boolean hold(Value.Reader[] conditions, RowData row, RowData metadata) {
    for (Value.Reader condition : conditions) {
      if (!Boolean.TRUE.equals(condition.read(row, metadata))) {
        return false;
      }
    }
    return true;
  }
}
