package dev.weir.ddl;

/** The system that exported DDL is for. */
public enum DdlTarget {
  /** Plain Flink with its own connectors. */
  FLINK,
  /** Flink SQL in a Paimon catalog: a table that can hold the rows. */
  PAIMON,
  /** MaxCompute's own SQL: a table that can hold the rows. */
  MAXCOMPUTE,
  /** A YAML pipeline that lands a topic in a lake. */
  PIPELINE
}
