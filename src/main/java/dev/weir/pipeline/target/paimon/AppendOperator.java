package dev.weir.pipeline.target.paimon;

import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.target.TargetRow;
import dev.weir.pipeline.target.TargetTable;
import dev.weir.problem.ProblemException;
import java.util.HashMap;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.OutputTag;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.serializer.InternalRowSerializer;
import org.apache.paimon.flink.FlinkRowWrapper;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.utils.UriReaderFactory;
import org.jspecify.annotations.Nullable;

/** Writes the rows of tables without buckets, and sends all others to their bucket's task. */
final class AppendOperator extends WriteOperator<TargetRow> {
  static final OutputTag<ShuffledRow> TO_BUCKETS =
      new OutputTag<>("buckets", Types.POJO(ShuffledRow.class));

  private static final long serialVersionUID = 1;

  /** A wrapper would otherwise make one for each row. */
  private static final UriReaderFactory NO_BLOBS = new UriReaderFactory(null);

  private final HashMap<TableId, Lane> lanes = new HashMap<>();

  AppendOperator(WriteSettings settings) {
    super(settings);
  }

  @Override
  public void processElement(StreamRecord<TargetRow> element) throws Exception {
    TargetTable target = element.getValue().table();
    RowData row = element.getValue().row();
    Lane lane = lanes.get(target.id());
    if (lane == null || lane.version != target.version()) {
      lane =
          new Lane(
              target,
              writers().load(Names.identifier(target.id()).getFullName(), target.version()));
      lanes.put(target.id(), lane);
    }
    if (row.getRowKind() != RowKind.INSERT && !lane.takesChanges) {
      throw new ProblemException(
          "Table %s has no primary key, so it cannot take an update or a delete. Land the changes in a table with a key."
              .formatted(target.id()));
    }
    InternalRow wrapped =
        FlinkRowWrapper.fromUriReaderFactory(row, NO_BLOBS, false, false, Set.of());
    if (lane.slots == null) {
      writers().of(lane.name, lane.version).write(lane.version, wrapped);
    } else {
      ShuffledRow shuffled = new ShuffledRow();
      BinaryRow binary = lane.serializer.toBinaryRow(wrapped);
      shuffled.table = lane.name;
      shuffled.version = lane.version;
      shuffled.slot = lane.slots.applyAsInt(binary);
      shuffled.bytes = binary.toBytes();
      output.collect(TO_BUCKETS, new StreamRecord<>(shuffled));
    }
  }

  /** The way that the rows of one version of a table take. */
  private static final class Lane {
    final String name;
    final long version;
    final boolean takesChanges;
    final InternalRowSerializer serializer;
    final @Nullable ToIntFunction<InternalRow> slots;

    Lane(TargetTable target, FileStoreTable latest) {
      name = Names.identifier(target.id()).getFullName();
      version = target.version();
      if (!PaimonStore.incarnation(latest).equals(target.incarnation())) {
        throw Writers.replaced(name);
      }
      FileStoreTable table =
          version == latest.schema().id()
              ? latest
              : latest.copy(latest.schemaManager().schema(version));
      takesChanges = !table.primaryKeys().isEmpty() || table.coreOptions().ignoreDelete();
      serializer = new InternalRowSerializer(table.rowType());
      slots = table.bucketMode() == BucketMode.BUCKET_UNAWARE ? null : Buckets.slots(table);
    }
  }
}
