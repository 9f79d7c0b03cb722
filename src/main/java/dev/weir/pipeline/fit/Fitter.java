package dev.weir.pipeline.fit;

import dev.weir.pipeline.table.DirtyException;
import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.pipeline.target.TargetRow;
import dev.weir.pipeline.target.TargetTable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one schema into those of one target, which it widens as they need. */
final class Fitter {
  private final TableSchema output;
  private final Target target;
  private final Runnable onTrim;
  private Mapping mapping;

  /** The rows' own schema, where the destination keeps none. */
  private final @Nullable TargetTable own;

  /** {@code onTrim} hears of each value that is left out because its column may not be added. */
  Fitter(TableSchema output, boolean changes, Target target, Runnable onTrim) {
    this.output = output;
    this.target = target;
    this.onTrim = onTrim;
    target.checkKeys(output, changes);
    TargetTable table = target.table();
    own =
        target.isSchemaless()
            ? new TargetTable(table.id(), table.incarnation(), table.version(), output)
            : null;
    mapping = settle();
  }

  Target target() {
    return target;
  }

  /** Changes whenever the target does. */
  Mapping mapping() {
    return mapping;
  }

  /** Whether the target keeps this column of the output as text. */
  boolean storesAsText(int column) {
    return own == null
        && mapping.pairs.stream()
            .filter(pair -> pair.from() == column)
            .anyMatch(
                pair -> Widening.isText(mapping.table.schema().fields().get(pair.to()).type()));
  }

  TargetRow fit(RowData row) {
    if (own != null) {
      return new TargetRow(own, row);
    }
    while (true) {
      @SuppressWarnings(
          "ReferenceEquality") // A target's table is replaced whenever it is asked anew.
      boolean stale = mapping.table != target.table();
      if (stale) {
        mapping = settle();
      }
      RowData fitted = mapping.same ? row : convertOrAlter(row);
      if (fitted != null) {
        check(fitted);
        return new TargetRow(mapping.table, fitted);
      }
    }
  }

  private void check(RowData fitted) {
    List<Field> columns = mapping.table.schema().fields();
    for (int at : mapping.required) {
      if (fitted.isNullAt(at)) {
        throw new DirtyException(
            "has no value for `%s`, which table `%s` requires"
                .formatted(columns.get(at).name(), mapping.table.id()));
      }
    }
    for (int at : mapping.partitionTexts) {
      if (!fitted.isNullAt(at)) {
        target.checkPartition(columns.get(at).name(), fitted.getString(at).toString());
      }
    }
  }

  private Mapping settle() {
    Mapping next = new Mapping(output, target);
    while (!next.changes.isEmpty()) {
      target.alter(next.changes);
      next = new Mapping(output, target);
    }
    return next;
  }

  /** Null if the target had to change first. */
  private @Nullable RowData convertOrAlter(RowData row) {
    for (int from : mapping.unplaced) {
      Field field = output.fields().get(from);
      if (row.isNullAt(from)) {
        continue;
      } else if (target.mayAdd(field.name())) {
        target.alter(List.of(target.stored(field.name(), field.type())));
        return null;
      }
      onTrim.run();
    }
    GenericRowData fitted =
        new GenericRowData(row.getRowKind(), mapping.table.schema().fields().size());
    List<Field> wider = List.of();
    for (Mapping.Pair pair : mapping.pairs) {
      Object value = pair.getter().getFieldOrNull(row);
      if (value != null) {
        Object converted = pair.cast().apply(value);
        if (converted == null) {
          wider = Stream.concat(wider.stream(), Stream.of(widened(pair, value))).toList();
        }
        fitted.setField(pair.to(), converted == null ? value : converted);
      }
    }
    if (wider.isEmpty()) {
      return fitted;
    }
    // A row that is going to be rejected must not cost a column its type.
    check(fitted);
    target.alter(wider);
    return null;
  }

  private Field widened(Mapping.Pair pair, Object value) {
    Field column = mapping.table.schema().fields().get(pair.to());
    Optional<String> frozen = target.whyFrozen(column.name());
    return pair.cast()
        .widerFor(value)
        .map(type -> target.stored(column.name(), type))
        .filter(field -> frozen.isEmpty() && !Widening.same(field.type(), column.type()))
        .orElseThrow(
            () ->
                new DirtyException(
                    "has the value %s for `%s`, which is %s in table `%s`, and %s"
                        .formatted(
                            pair.cast().show(value),
                            column.name(),
                            column.type().copy(true).asSummaryString(),
                            mapping.table.id(),
                            frozen.orElse("no type holds both it and the stored values"))));
  }
}
