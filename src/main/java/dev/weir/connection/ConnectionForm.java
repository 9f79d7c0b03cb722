package dev.weir.connection;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What to ask for when a catalog of some type is set up. The form's values are the catalog's
 * options, except where several fields are packed into one option.
 */
public interface ConnectionForm {
  /** Reads the settings file of the system's own clients. */
  interface Importer {
    /** Returns the options with those of the file in their place. */
    Imported read(Path file, Map<String, String> options);
  }

  /** The options after an import, and the names of the file's settings that were of no use. */
  record Imported(Map<String, String> options, List<String> leftOut) {}

  List<OptionField> fields();

  default Map<String, String> unpack(Map<String, String> options) {
    return options;
  }

  default Map<String, String> pack(Map<String, String> values) {
    return values;
  }

  /** Values of other fields that follow from one that was just entered. */
  default Map<String, String> impliedBy(String key, String value) {
    return Map.of();
  }

  default Optional<Importer> importer() {
    return Optional.empty();
  }
}
