package dev.weir.pipeline.fit;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.Field.Basis;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.pipeline.target.TargetTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.VarCharType;

/** Which column of a transform's output fills which of one version of a target. */
final class Mapping {
  /** A column that both have. */
  record Pair(int from, int to, RowData.FieldGetter getter, Cast cast) {}

  final TargetTable table;
  final List<Pair> pairs = new ArrayList<>();

  /** Output columns that the target lacks. */
  final int[] unplaced;

  /** Target columns that must have a value. */
  final int[] required;

  /** Target columns whose text names a partition. */
  final int[] partitionTexts;

  /** What the target needs before any row is looked at. */
  final List<Field> changes = new ArrayList<>();

  /** Whether the output's rows are the target's as they are. */
  final boolean same;

  Mapping(TableSchema output, Target target) {
    table = target.table();
    List<Field> columns = table.schema().fields();
    Map<String, Integer> positions = new HashMap<>();
    columns.forEach(column -> positions.put(column.name(), positions.size()));
    List<Integer> lacking = new ArrayList<>();
    boolean aligned = true;
    for (int from = 0; from < output.fields().size(); from++) {
      Field field = output.fields().get(from);
      Integer to = positions.get(field.name());
      if (to == null) {
        lacking.add(from);
        if (field.basis() != Basis.UNKNOWN && target.mayAdd(field.name())) {
          changes.add(target.stored(field.name(), field.type()));
        }
        continue;
      }
      LogicalType stored = columns.get(to).type();
      boolean frozen = target.whyFrozen(field.name()).isPresent();
      // One odd value turns a whole inferred column to text; its numbers must still fit.
      Cast cast = new Cast(field.type(), stored, frozen);
      pairs.add(new Pair(from, to, RowData.createFieldGetter(field.type().copy(true), from), cast));
      aligned &= from == to && Cast.isNeedless(field.type(), stored);
      if (!frozen) {
        widerAtOnce(field, stored)
            .map(type -> target.stored(field.name(), type))
            .filter(wider -> !Widening.same(wider.type(), stored))
            .ifPresent(changes::add);
      }
    }
    unplaced = lacking.stream().mapToInt(Integer::intValue).toArray();
    same = aligned && lacking.isEmpty() && pairs.size() == columns.size();
    partitionTexts =
        IntStream.range(0, columns.size())
            .filter(at -> table.schema().partitionKeys().contains(columns.get(at).name()))
            .filter(at -> Widening.isText(columns.get(at).type()))
            .toArray();
    required =
        IntStream.range(0, columns.size())
            .filter(
                at ->
                    !columns.get(at).type().isNullable()
                        || table.schema().primaryKey().contains(columns.get(at).name()))
            .toArray();
  }

  /** Declared numbers and times fall back to text only for a value that leaves no other way. */
  private static Optional<LogicalType> widerAtOnce(Field field, LogicalType stored) {
    boolean follows =
        field.basis() == Basis.DECLARED
            || (Widening.isNested(stored) && Widening.isNested(field.type()));
    return Widening.common(stored, field.type())
        .filter(
            type ->
                follows
                    && (Widening.isText(field.type())
                        || !Widening.same(type, VarCharType.STRING_TYPE)));
  }
}
