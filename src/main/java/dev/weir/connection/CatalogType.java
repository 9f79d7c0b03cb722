package dev.weir.connection;

import dev.weir.problem.Cancellation;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.catalog.Catalog;

/** A kind of system that Weir connects to. Options here leave out 'type' and 'read-only'. */
public interface CatalogType {
  /** The value of the 'type' option. */
  String name();

  /** Refuses wrong options, and posts notices about doubtful ones, without connecting. */
  void validate(Map<String, String> options);

  /** Other values for those valid options that would not mean the same in a later run. */
  default Map<String, String> settle(Map<String, String> options) {
    return Map.of();
  }

  /** The options may still refer to secrets. */
  Catalog open(String catalogName, Map<String, String> options);

  /** What the connection pane asks for. Any other option can still be given by its name. */
  default ConnectionForm form() {
    return List::of;
  }

  /** Connects and changes nothing. Returns what was found, as a sentence, or throws the fault. */
  default String test(Map<String, String> options, Cancellation cancellation) {
    Catalog catalog = open("test", options);
    try {
      return "Connected. Databases: " + String.join(", ", catalog.listDatabases()) + ".";
    } finally {
      catalog.close();
    }
  }
}
