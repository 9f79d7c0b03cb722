package dev.weir.pipeline.yaml;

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
        block.build(options, values -> type.open(values, zone)), ignore ? most : 0);
  }
}
