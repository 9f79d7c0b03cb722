package dev.weir.ddl;

/** The system that exported DDL is for. */
public enum DdlTarget {
  /** Plain Flink with its own connectors. */
  FLINK,
  /** Flink SQL in a Paimon catalog: a table that can hold the rows. */
  PAIMON,
  /** A YAML pipeline that lands a topic in a lake. */
  PIPELINE
}
