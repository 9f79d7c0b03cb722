package dev.weir.pipeline.yaml;

import dev.weir.connector.kafka.FormatOptions;
import dev.weir.pipeline.plan.DirtyPolicy;
import java.time.ZoneId;
import java.util.Map;

/** Reads {@code source}. */
record SourceBlock(SourceType.Parts parts, long tolerated) {
  static SourceBlock read(Block block, ZoneId zone) {
    SourceType type = block.require("type").choice(SourceType.class);
    Map<String, Entry> options = block.checked(type.id()).under("");
    options.keySet().removeIf(key -> Grammar.objection(Grammar.SOURCE, "", key).isEmpty());
    boolean ignore = block.find("ingestion.ignore-errors").map(Entry::flag).orElse(false);
    long most =
        block
            .find("ingestion.error-tolerance.max-count")
            .map(entry -> entry.number(-1, Long.MAX_VALUE))
            .filter(count -> count >= 0)
            .orElse(DirtyPolicy.UNLIMITED);
    return new SourceBlock(
        block.build(options, values -> type.open(besideFile(values, options), zone)),
        ignore ? most : 0);
  }

  private static Map<String, String> besideFile(
      Map<String, String> values, Map<String, Entry> options) {
    options.forEach(
        (name, entry) -> {
          if (FormatOptions.namesFile(name)) {
            values.computeIfPresent(
                name, (option, path) -> entry.reading().besideFile(entry, path));
          }
        });
    return values;
  }
}
