package dev.weir.connection;

import java.util.Map;
import org.apache.flink.table.catalog.Catalog;

/** A kind of system that Weir connects to. Options here leave out 'type' and 'read-only'. */
public interface CatalogType {
  /** The value of the 'type' option. */
  String name();

  /** Refuses wrong options, and posts notices about doubtful ones, without connecting. */
  void validate(Map<String, String> options);

  /** The options may still refer to secrets. */
  Catalog open(String catalogName, Map<String, String> options);
}
