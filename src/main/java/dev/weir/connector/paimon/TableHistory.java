package dev.weir.connector.paimon;

import dev.weir.connector.Browsable.Fact;
import dev.weir.connector.Browsable.Overview;
import dev.weir.result.ResultColumn;
import dev.weir.result.Sheet;
import java.io.FileNotFoundException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.paimon.Snapshot;
import org.apache.paimon.manifest.PartitionEntry;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.utils.InternalRowPartitionComputer;
import org.apache.paimon.utils.SnapshotManager;
import org.jspecify.annotations.Nullable;

/**
 * A table's size, snapshots, schemas and partitions, from its metadata alone. Newest come first.
 */
record TableHistory(FileStoreTable table) {
  private static final String SNAPSHOTS = "snapshots";
  private static final String SCHEMAS = "schemas";
  private static final String PARTITIONS = "partitions";

  Overview overview() {
    List<PartitionEntry> partitions = partitionEntries();
    List<Fact> facts = new ArrayList<>();
    // The files of a table with a key also hold rows that later ones replace or delete.
    boolean exact = table.primaryKeys().isEmpty() && !table.coreOptions().deletionVectorsEnabled();
    facts.add(
        new Fact(
            exact ? "rows" : "records",
            partitions.stream().mapToLong(PartitionEntry::recordCount).sum()));
    facts.add(new Fact("files", partitions.stream().mapToLong(PartitionEntry::fileCount).sum()));
    facts.add(
        new Fact(
            "size",
            new MemorySize(partitions.stream().mapToLong(PartitionEntry::fileSizeInBytes).sum())));
    table
        .latestSnapshot()
        .ifPresent(
            last -> facts.add(new Fact("committed", Instant.ofEpochMilli(last.timeMillis()))));
    return new Overview(
        facts,
        table.partitionKeys().isEmpty()
            ? List.of(SNAPSHOTS, SCHEMAS)
            : List.of(SNAPSHOTS, SCHEMAS, PARTITIONS));
  }

  Sheet sheet(String name, int limit) {
    return switch (name) {
      case SNAPSHOTS -> snapshots(limit);
      case SCHEMAS -> schemas(limit);
      case PARTITIONS -> partitions(limit);
      default -> throw new IllegalArgumentException(name);
    };
  }

  private Sheet snapshots(int limit) {
    SnapshotManager manager = table.snapshotManager();
    long latest = Objects.requireNonNullElse(manager.latestSnapshotId(), 0L);
    return Sheet.of(
        List.of(
            number("snapshot"),
            time("committed"),
            text("kind"),
            number("schema"),
            number("added_records"),
            number("total_records"),
            text("writer")),
        Stream.iterate(latest, id -> id >= Snapshot.FIRST_SNAPSHOT_ID, id -> id - 1)
            .map(id -> unlessExpired(manager, id))
            .takeWhile(Optional::isPresent)
            .map(Optional::orElseThrow)
            .map(
                s ->
                    row(
                        s.id(),
                        Instant.ofEpochMilli(s.timeMillis()),
                        s.commitKind().name(),
                        s.schemaId(),
                        s.deltaRecordCount(),
                        s.totalRecordCount(),
                        s.commitUser())),
        limit);
  }

  private static Optional<Snapshot> unlessExpired(SnapshotManager manager, long id) {
    try {
      return Optional.of(manager.tryGetSnapshot(id));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  private Sheet schemas(int limit) {
    List<TableSchema> all =
        table.schemaManager().listAll().stream()
            .sorted(Comparator.comparing(TableSchema::id).reversed())
            .toList();
    return Sheet.of(
        List.of(number("schema"), time("changed"), number("columns"), text("change")),
        IntStream.range(0, all.size())
            .boxed()
            .flatMap(
                i -> {
                  TableSchema schema = all.get(i);
                  List<String> changes =
                      i + 1 < all.size()
                          ? SchemaDifference.between(all.get(i + 1), schema)
                          : List.of("created");
                  return changes.stream()
                      .map(
                          change ->
                              row(
                                  schema.id(),
                                  Instant.ofEpochMilli(schema.timeMillis()),
                                  (long) schema.fields().size(),
                                  change));
                }),
        limit);
  }

  private Sheet partitions(int limit) {
    InternalRowPartitionComputer names =
        new InternalRowPartitionComputer(
            table.coreOptions().partitionDefaultName(),
            table.schema().logicalPartitionType(),
            table.partitionKeys().toArray(String[]::new),
            false);
    return Sheet.of(
        List.of(
            text("partition"),
            number("records"),
            number("files"),
            number("bytes"),
            time("written")),
        partitionEntries().stream()
            .sorted(Comparator.comparing(PartitionEntry::lastFileCreationTime).reversed())
            .map(
                p ->
                    row(
                        names.generatePartValues(p.partition()).entrySet().stream()
                            .map(Object::toString)
                            .collect(Collectors.joining("/")),
                        p.recordCount(),
                        p.fileCount(),
                        p.fileSizeInBytes(),
                        Instant.ofEpochMilli(p.lastFileCreationTime()))),
        limit);
  }

  private List<PartitionEntry> partitionEntries() {
    return table.newSnapshotReader().partitionEntries();
  }

  private static List<@Nullable Object> row(@Nullable Object... values) {
    return Arrays.asList(values);
  }

  private static ResultColumn number(String name) {
    return new ResultColumn(name, new BigIntType());
  }

  private static ResultColumn text(String name) {
    return new ResultColumn(name, VarCharType.STRING_TYPE);
  }

  private static ResultColumn time(String name) {
    return new ResultColumn(name, new LocalZonedTimestampType(3));
  }
}
