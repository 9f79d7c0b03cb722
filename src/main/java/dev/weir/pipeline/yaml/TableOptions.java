package dev.weir.pipeline.yaml;

import dev.weir.connection.Secrets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the options that are given to a new table, which stores them as plain text. */
final class TableOptions {
  private TableOptions() {}

  static Map<String, String> ofTransform(Block rule) {
    Optional<Entry> separator = rule.find("table-options.delimiter");
    if (separator.isEmpty() && rule.find("table-options").isEmpty()) {
      return Map.of();
    }
    Entry entry = rule.require("table-options");
    String delimiter = separator.map(Entry::text).orElse(",");
    if (delimiter.isEmpty() || delimiter.contains("=")) {
      throw separator.orElseThrow().mustBe("some text without =", "");
    }
    Map<String, String> options = new HashMap<>();
    for (String pair : entry.text().split(Pattern.quote(delimiter), -1)) {
      String[] halves = pair.split("=", 2);
      String name = halves[0].strip();
      if (pair.isBlank()) {
        continue;
      } else if (halves.length < 2 || name.isEmpty()) {
        throw entry.refuse(
            ("Write 'table-options' as key=value%skey=value. If a value holds `%s`, choose another"
                    + " 'table-options.delimiter'.")
                .formatted(delimiter, delimiter));
      }
      refuseSecret(name, entry);
      if (options.put(name, halves[1].strip()) != null) {
        throw entry.refuse("`%s` is given twice.".formatted(name));
      }
    }
    return options;
  }

  static void refuseSecret(String option, Entry entry) {
    if (Secrets.isSecret(option) || entry.written().contains("${secret:")) {
      throw entry.refuse(
          "A table stores its options as plain text, so they cannot hold a secret. Give it under"
              + " 'catalog.properties.' in the sink.");
    }
  }
}
