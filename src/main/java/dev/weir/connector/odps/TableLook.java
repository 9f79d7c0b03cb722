package dev.weir.connector.odps;

import dev.weir.connector.Browsable.Fact;
import dev.weir.connector.Browsable.Overview;
import dev.weir.connector.odps.client.Downloads;
import dev.weir.connector.odps.client.Extent;
import dev.weir.connector.odps.client.PartitionId;
import dev.weir.connector.odps.client.Snapshot;
import dev.weir.connector.odps.client.TableInfo;
import dev.weir.connector.odps.source.PartitionChoice;
import dev.weir.connector.odps.source.ReadPlan;
import dev.weir.connector.odps.type.OdpsTypes;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.result.ResultColumn;
import dev.weir.result.ResultRow;
import dev.weir.result.RowValues;
import dev.weir.result.Sheet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Shows a table without a job. Only the preview downloads anything, and only the rows that it
 * shows.
 */
record TableLook(OdpsTable table) {
  private static final String PARTITIONS = "partitions";

  /** A preview opens no more sessions than this in search of rows. */
  private static final int PREVIEWED_PARTITIONS = 10;

  /** Each size takes a request, so only the last partitions show theirs. */
  private static final int MEASURED_PARTITIONS = 100;

  /** The first rows of the last partitions, in the columns that can be read. */
  Sheet preview(int limit, Cancellation cancellation) {
    TableInfo info = table.info();
    info.requireReadable();
    RowType type =
        new RowType(
            info.allColumns().stream()
                .filter(column -> OdpsTypes.isCarried(column.getTypeInfo()))
                .map(
                    column ->
                        new RowType.RowField(
                            column.getName(), OdpsTypes.toFlink(column.getTypeInfo())))
                .toList());
    ReadPlan plan = table.plan(type, PartitionChoice.all());
    Downloads downloads = table.downloads();
    RowValues values = new RowValues(type.getChildren(), getClass().getClassLoader());
    Deque<PartitionId> unread = new ArrayDeque<>(plan.choice().choose(table.partitions()));
    List<ResultRow> rows = new ArrayList<>();
    long known = 0;
    for (int opened = 0;
        opened < PREVIEWED_PARTITIONS && !unread.isEmpty() && rows.size() < limit;
        opened++) {
      cancellation.throwIfCancelled();
      Snapshot snapshot = downloads.open(unread.removeLast());
      known += snapshot.rows();
      plan.read(
          downloads,
          snapshot,
          Math.min(snapshot.rows(), limit - rows.size()),
          row -> rows.add(new ResultRow(RowKind.INSERT, values.of(row))));
    }
    if (rows.isEmpty() && !unread.isEmpty() && info.extent().bytes() != 0) {
      throw new ProblemException(
          "The last " + PREVIEWED_PARTITIONS + " partitions are empty. Query an earlier one.");
    }
    return new Sheet(
        type.getFields().stream()
            .map(field -> new ResultColumn(field.getName(), field.getType()))
            .toList(),
        rows,
        known > rows.size() || !unread.isEmpty());
  }

  Overview overview() {
    TableInfo info = table.info();
    Extent extent = info.extent();
    boolean partitioned = !info.partitionColumns().isEmpty();
    List<Fact> facts = new ArrayList<>();
    if (info.kind() != TableInfo.Kind.MANAGED) {
      facts.add(
          new Fact(
              "kind", StringUtils.capitalize(info.kind().phrase()) + ", which Tunnel cannot read"));
    }
    if (extent.rows() >= 0) {
      facts.add(new Fact("rows", extent.rows()));
    }
    if (extent.bytes() >= 0) {
      facts.add(new Fact("size", new MemorySize(extent.bytes())));
    }
    if (partitioned) {
      facts.add(new Fact(PARTITIONS, (long) table.partitions().size()));
    }
    if (info.lifecycle() > 0) {
      facts.add(new Fact("lifecycle", info.lifecycle()));
    }
    if (extent.modified() != null) {
      facts.add(new Fact("modified", extent.modified()));
    }
    if (info.columns().stream().anyMatch(column -> OdpsTypes.holdsInstants(column.getTypeInfo()))) {
      facts.add(new Fact("zone", zone()));
    }
    if (info.owner() != null) {
      facts.add(new Fact("owner", info.owner()));
    }
    return new Overview(facts, partitioned ? List.of(PARTITIONS) : List.of());
  }

  /** An account may see a table and not its project's zone, which leaves the other facts true. */
  private String zone() {
    try {
      return table.zone().getId();
    } catch (ProblemException e) {
      return e.getMessage();
    }
  }

  /** The last come first. */
  Sheet partitions(int limit) {
    List<PartitionId> all = table.partitions().stream().sorted(Comparator.reverseOrder()).toList();
    List<Extent> extents =
        table.extents(all.stream().limit(Math.min(limit, MEASURED_PARTITIONS)).toList());
    return Sheet.of(
        List.of(
            new ResultColumn("partition", VarCharType.STRING_TYPE),
            new ResultColumn("rows", new BigIntType()),
            new ResultColumn("bytes", new BigIntType()),
            new ResultColumn("modified", new LocalZonedTimestampType(0))),
        IntStream.range(0, all.size())
            .mapToObj(
                i ->
                    row(
                        all.get(i),
                        i < extents.size() ? extents.get(i) : new Extent(-1, -1, null))),
        limit);
  }

  private static List<@Nullable Object> row(PartitionId partition, Extent extent) {
    return Arrays.<@Nullable Object>asList(
        partition.toString(),
        extent.rows() < 0 ? null : extent.rows(),
        extent.bytes() < 0 ? null : extent.bytes(),
        extent.modified());
  }
}
