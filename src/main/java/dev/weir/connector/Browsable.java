package dev.weir.connector;

import dev.weir.problem.Cancellation;
import dev.weir.result.Sheet;
import java.util.List;
import org.apache.flink.table.catalog.ObjectPath;

/**
 * A catalog that can show its tables without a job. Calls block, change nothing, read little, and
 * fail with a ProblemException. They are not made for views.
 */
public interface Browsable {
  /**
   * A figure or property of a table.
   *
   * @param key the window's label for it is {@code fact.KEY}
   * @param value a String, a Long, an Instant or Flink's MemorySize
   */
  record Fact(String key, Object value) {}

  /**
   * What there is to say of a table beyond its columns, keys and options.
   *
   * @param sheets the lists that {@link #sheet} gives; the label of each is {@code sheet.NAME}
   */
  record Overview(List<Fact> facts, List<String> sheets) {}

  /** Some of the table's rows, at most this many. */
  Sheet preview(ObjectPath table, int limit, Cancellation cancellation);

  Overview overview(ObjectPath table);

  /** One of the overview's lists, such as snapshots or partitions, with at most this many rows. */
  Sheet sheet(ObjectPath table, String name, int limit);
}
