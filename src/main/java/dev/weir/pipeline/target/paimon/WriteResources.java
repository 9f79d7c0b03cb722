package dev.weir.pipeline.target.paimon;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.runtime.execution.Environment;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.memory.HeapMemorySegmentPool;
import org.apache.paimon.memory.MemoryOwner;
import org.apache.paimon.memory.MemoryPoolFactory;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.TableWriteImpl;
import org.apache.paimon.utils.ExecutorThreadFactory;

/** One write buffer, one spill folder and one compaction thread, for all tables of a task. */
final class WriteResources implements AutoCloseable {
  private static final int PAGE_BYTES = 32 << 10;
  private static final long MIN_BYTES = 8 << 20;
  private static final long MAX_BYTES = 256 << 20;
  private static final int HEAP_SHARE = 8;

  private final MemoryPoolFactory buffer;
  private final IOManager disk;
  private final TaskInfo task;
  private final ExecutorService compactions =
      Executors.newSingleThreadExecutor(new ExecutorThreadFactory("weir-bucket-compaction"));

  WriteResources(Environment task, Supplier<Stream<MemoryOwner>> owners) {
    long share =
        Runtime.getRuntime().maxMemory()
            / HEAP_SHARE
            / task.getTaskInfo().getNumberOfParallelSubtasks();
    buffer = new SharedBuffer(Math.max(MIN_BYTES, Math.min(MAX_BYTES, share)), owners);
    this.task = task.getTaskInfo();
    disk = IOManager.create(task.getIOManager().getSpillingDirectoriesPaths());
  }

  TableWriteImpl<?> newWrite(FileStoreTable table, String commitUser) {
    // Postponed files are merged in order only among those of one write id, so there is just one.
    return table
        .newWrite(commitUser, 0)
        .withIOManager(disk)
        .withMemoryPoolFactory(buffer)
        .withCompactExecutor(compactions);
  }

  /** Whether the rows of this slot come to this task. */
  boolean owns(int slot) {
    return Math.floorMod(slot, task.getNumberOfParallelSubtasks()) == task.getIndexOfThisSubtask();
  }

  IOManager disk() {
    return disk;
  }

  @Override
  public void close() throws Exception {
    compactions.shutdownNow();
    disk.close();
  }

  /** Paimon's factory never forgets a write that joined it. This one asks who is open now. */
  private static final class SharedBuffer extends MemoryPoolFactory {
    SharedBuffer(long bytes, Supplier<Stream<MemoryOwner>> owners) {
      super(new HeapMemorySegmentPool(bytes, PAGE_BYTES));
      super.addOwners(() -> owners.get().toList().iterator());
    }

    @Override
    public MemoryPoolFactory addOwners(Iterable<MemoryOwner> owners) {
      return this;
    }
  }
}
