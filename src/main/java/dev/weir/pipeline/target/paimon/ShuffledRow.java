package dev.weir.pipeline.target.paimon;

/**
 * A row on its way to the task that owns its bucket. Flink sends it as a POJO; it is never stored.
 */
public final class ShuffledRow {
  /** The table's full name. */
  public String table = "";

  /** The schema whose columns the row has. */
  public long version;

  /** Equal for all rows that one task must write. */
  public int slot;

  /** Paimon's binary row. */
  public byte[] bytes = {};
}
