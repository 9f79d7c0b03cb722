package dev.weir.pipeline.target.paimon;

import org.apache.paimon.casting.CastFieldGetter;
import org.apache.paimon.casting.CastedRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.schema.IndexCastMapping;
import org.apache.paimon.schema.SchemaEvolutionUtil;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.utils.ProjectedRow;
import org.jspecify.annotations.Nullable;

/**
 * Shows rows of an older schema in a newer one, with the casts that Paimon applies to old files.
 */
final class OlderRows {
  private final int columns;
  private final @Nullable ProjectedRow projected;
  private final @Nullable CastedRow casted;

  OlderRows(TableSchema from, TableSchema to) {
    IndexCastMapping mapping =
        SchemaEvolutionUtil.createIndexCastMapping(to.fields(), from.fields());
    int[] indexes = mapping.getIndexMapping();
    CastFieldGetter[] casts = mapping.getCastMapping();
    columns = from.fields().size();
    projected = indexes == null ? null : ProjectedRow.from(indexes);
    casted = casts == null ? null : CastedRow.from(casts);
  }

  int columns() {
    return columns;
  }

  /** Valid until the next call. */
  InternalRow widen(InternalRow row) {
    InternalRow placed = projected == null ? row : projected.replaceRow(row);
    return casted == null ? placed : casted.replaceRow(placed);
  }
}
