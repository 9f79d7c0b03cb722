package dev.weir.ddl;

/** The system that exported DDL is for. */
public enum DdlTarget {
  /** Plain Flink with its own connectors. */
  FLINK
}
