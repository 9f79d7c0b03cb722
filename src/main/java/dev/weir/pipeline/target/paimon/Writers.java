package dev.weir.pipeline.target.paimon;

import static java.util.Objects.requireNonNull;

import dev.weir.problem.ProblemException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.runtime.execution.Environment;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.flink.sink.MultiTableCommittable;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.utils.IOUtils;

/** The tables that one task has open, with the memory and the compaction thread that they share. */
final class Writers implements AutoCloseable {
  /** An open data file takes megabytes. Further append tables collect rows in the shared buffer. */
  private static final int MAX_UNBUFFERED = 8;

  /**
   * Unless the table says otherwise. Parquet gives up sooner on a dictionary for ids and times,
   * which saves a fifth of the time at the same size, and holds less of an open file in memory.
   */
  private static final Map<String, String> FILE_DEFAULTS =
      Map.of(
          "parquet.dictionary.page.size",
          Integer.toString(64 << 10),
          "parquet.page.size",
          Integer.toString(256 << 10),
          "parquet.block.size",
          Integer.toString(32 << 20));

  private final WriteSettings settings;
  private final Catalog catalog;
  private final WriteResources resources;
  private final Map<String, TableWriter> open = new LinkedHashMap<>();
  private final Set<String> unbuffered = new HashSet<>();

  Writers(WriteSettings settings, Environment task) {
    this.settings = settings;
    this.catalog = settings.lake().open();
    this.resources =
        new WriteResources(task, () -> open.values().stream().flatMap(TableWriter::buffers));
  }

  /** The table as it is now, which is this version or a later one. */
  FileStoreTable load(String name, long version) {
    FileStoreTable table = load(catalog, Identifier.fromString(name));
    if (table.schema().id() < version) {
      throw replaced(name);
    }
    return table;
  }

  static ProblemException replaced(String name) {
    return new ProblemException("Table " + name + " was replaced while the pipeline wrote it.");
  }

  static FileStoreTable load(Catalog catalog, Identifier id) {
    try {
      return (FileStoreTable) catalog.getTable(id);
    } catch (Catalog.TableNotExistException e) {
      throw new ProblemException(
          "Table " + id.getFullName() + " was dropped while the pipeline wrote it.", e);
    }
  }

  /** A writer that takes rows of this version. */
  TableWriter of(String name, long version) throws Exception {
    TableWriter writer = open.get(name);
    if (writer == null) {
      writer = new TableWriter(toWrite(name, version), settings, resources);
      open.put(name, writer);
    } else if (writer.version() < version) {
      writer.moveTo(toWrite(name, version));
    }
    return writer;
  }

  List<MultiTableCommittable> prepareCommit(long checkpoint) throws Exception {
    List<MultiTableCommittable> files = new ArrayList<>();
    for (Map.Entry<String, TableWriter> entry : open.entrySet()) {
      Identifier id = Identifier.fromString(entry.getKey());
      for (CommitMessage message : entry.getValue().prepareCommit(checkpoint)) {
        files.add(
            new MultiTableCommittable(
                id.getDatabaseName(), id.getObjectName(), checkpoint, message));
      }
    }
    return files;
  }

  void closeIdle(long completed) throws Exception {
    for (String name : List.copyOf(open.keySet())) {
      TableWriter writer = requireNonNull(open.get(name));
      if (writer.mayClose(completed)) {
        open.remove(name);
        unbuffered.remove(name);
        writer.close();
      }
    }
  }

  @Override
  public void close() throws Exception {
    List<AutoCloseable> all = new ArrayList<>(open.values());
    all.addAll(List.of(resources, catalog));
    IOUtils.closeAll(all);
  }

  private FileStoreTable toWrite(String name, long version) {
    FileStoreTable table = load(name, version);
    if (unbuffered.size() < MAX_UNBUFFERED) {
      unbuffered.add(name);
    }
    Map<String, String> options = new HashMap<>(FILE_DEFAULTS);
    options.keySet().removeAll(table.options().keySet());
    if (!unbuffered.contains(name)) {
      options.put(CoreOptions.WRITE_BUFFER_FOR_APPEND.key(), "true");
    }
    return table.copyWithoutTimeTravel(options);
  }
}
