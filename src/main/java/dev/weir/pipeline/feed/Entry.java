package dev.weir.pipeline.feed;

import dev.weir.pipeline.table.TableId;
import dev.weir.schema.Message;
import java.util.Map;
import org.apache.flink.table.data.RowData;

/** One message, with where it came from. */
public interface Entry {
  /** The topic or logstore, whose name is the table's unless the message names another. */
  TableId stream();

  Message message();

  /** The values of {@link Feed#metadata}, in Flink's internal form. */
  RowData metadata();

  /** Texts and numbers that find the message again, in order: topic, partition and offset. */
  Map<String, Object> position();
}
