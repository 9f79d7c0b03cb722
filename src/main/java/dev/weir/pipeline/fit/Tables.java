package dev.weir.pipeline.fit;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.pipeline.target.TargetTable;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the tasks of a job take turns at creating and changing its target tables. */
public interface Tables {
  /** A target, by the index of its destination in the pipeline and its name there. */
  record Place(int destination, TableId table) implements Serializable {}

  /** A table as it is now, and whether this request made it so. */
  record Answer(TargetTable table, boolean changed) implements Serializable {}

  /** What a task asks for. */
  sealed interface Request extends Serializable {
    Place place();
  }

  /**
   * Finds a table, or else creates it.
   *
   * @param refusal why it may not be created, if it may not
   */
  record Open(Place place, TableSchema wanted, @Nullable String refusal) implements Request {}

  /** Adds or widens columns, unless the table has moved on from the version that was seen. */
  record Alter(Place place, long seenVersion, List<Field> columns) implements Request {}

  Answer ask(Request request);
}
