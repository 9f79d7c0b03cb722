package dev.weir.pipeline.fit;

import dev.weir.pipeline.format.Decoder;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.pipeline.target.TargetRow;
import dev.weir.pipeline.transform.Transform;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.apache.flink.table.data.RowData;

/** The way of one version of a source table through one transform, to its targets. */
final class Lane {
  private final SourceTable source;
  private final Transform transform;
  private final List<Fitter> fitters;
  private boolean targetsChanged = true;

  Lane(SourceTable source, Transform transform, List<Fitter> fitters) {
    this.source = source;
    this.transform = transform;
    this.fitters = fitters;
  }

  /** Hands out each fitted row with the index of its destination. */
  void carry(RowData row, RowData metadata, ObjIntConsumer<TargetRow> out) {
    RowData output = transform.apply(row, metadata);
    if (output != null) {
      for (Fitter fitter : fitters) {
        Mapping before = fitter.mapping();
        out.accept(fitter.fit(output), fitter.target().place().destination());
        targetsChanged |= fitter.mapping() != before;
      }
    }
  }

  /**
   * A number or time that lands in a text column must keep its spelling, which only the decoder
   * knows. Returns whether the source table changed, so that the message has to be read again.
   */
  boolean keepSpellings(Decoder decoder) {
    if (!targetsChanged) {
      return false;
    }
    targetsChanged = false;
    boolean changed = false;
    for (int i = 0; i < transform.output().fields().size(); i++) {
      int column = i;
      String copied = transform.copiedFrom(column).orElse(null);
      if (copied != null
          && !Widening.isText(transform.output().fields().get(column).type())
          && fitters.stream().allMatch(fitter -> fitter.storesAsText(column))) {
        changed |= decoder.keepAsText(source.id(), copied);
      }
    }
    return changed;
  }
}
