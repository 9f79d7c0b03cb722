package dev.weir.catalog.evidence;

import dev.weir.connector.kafka.KafkaCatalogOptions;
import dev.weir.connector.kafka.TopicOptions;
import dev.weir.problem.ProblemException;
import dev.weir.schema.LayoutOptions;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/**
 * What a user may choose about one topic's table.
 *
 * @param pinned declared types by column name
 */
public record SchemaChoices(
    int sampleSize,
    Nesting nesting,
    String keyPrefix,
    String valuePrefix,
    Map<String, LogicalType> pinned) {

  /** What becomes of nested objects and arrays. */
  public enum Nesting {
    TEXT,
    FLATTENED,
    ROWS,
    /** Objects are flattened, and arrays are ARRAY. */
    FLATTENED_WITH_ARRAYS;

    static Nesting of(boolean flatten, boolean asRows) {
      if (flatten) {
        return asRows ? FLATTENED_WITH_ARRAYS : FLATTENED;
      }
      return asRows ? ROWS : TEXT;
    }

    boolean flattens() {
      return this == FLATTENED || this == FLATTENED_WITH_ARRAYS;
    }

    boolean makesRows() {
      return this == ROWS || this == FLATTENED_WITH_ARRAYS;
    }
  }

  static SchemaChoices of(TopicOptions options) {
    return new SchemaChoices(
        options.sampleSize(),
        Nesting.of(options.get(TopicOptions.FLATTEN), options.get(TopicOptions.NESTED_AS_ROW)),
        options.get(KafkaCatalogOptions.KEY_PREFIX),
        options.get(KafkaCatalogOptions.VALUE_PREFIX),
        LayoutOptions.parseFixedTypes(
            options.toMap().getOrDefault(TopicOptions.FIXED_TYPES.key(), "")));
  }

  public SchemaChoices withSampleSize(int size) {
    return new SchemaChoices(size, nesting, keyPrefix, valuePrefix, pinned);
  }

  public SchemaChoices withNesting(Nesting chosen) {
    return new SchemaChoices(sampleSize, chosen, keyPrefix, valuePrefix, pinned);
  }

  public SchemaChoices withPrefixes(String key, String value) {
    return new SchemaChoices(sampleSize, nesting, key, value, pinned);
  }

  /** Pins a type written as in SQL; a blank one lets the column's type be inferred again. */
  public SchemaChoices pinning(String column, String type) {
    Map<String, LogicalType> types = new LinkedHashMap<>(pinned);
    if (type.isBlank()) {
      types.remove(column);
    } else {
      types.put(column, parse(type));
    }
    return withPinned(types);
  }

  SchemaChoices withPinned(Map<String, LogicalType> types) {
    return new SchemaChoices(sampleSize, nesting, keyPrefix, valuePrefix, types);
  }

  /** The table options that turn the catalog's own choices into these. */
  Map<String, String> differencesFrom(SchemaChoices catalog) {
    Map<String, String> options = new HashMap<>(asOptions());
    options.entrySet().removeAll(catalog.asOptions().entrySet());
    return options;
  }

  private Map<String, String> asOptions() {
    return Map.of(
        KafkaCatalogOptions.SAMPLE_SIZE.key(), Integer.toString(sampleSize),
        TopicOptions.FLATTEN.key(), Boolean.toString(nesting.flattens()),
        TopicOptions.NESTED_AS_ROW.key(), Boolean.toString(nesting.makesRows()),
        KafkaCatalogOptions.KEY_PREFIX.key(), keyPrefix,
        KafkaCatalogOptions.VALUE_PREFIX.key(), valuePrefix,
        TopicOptions.FIXED_TYPES.key(), LayoutOptions.printFixedTypes(pinned));
  }

  private static LogicalType parse(String type) {
    String refusal = "'%s' is not a type. Write one such as BIGINT or DECIMAL(10, 2).";
    LogicalType parsed;
    try {
      parsed = LogicalTypeParser.parse(type, SchemaChoices.class.getClassLoader());
    } catch (ValidationException e) {
      throw new ProblemException(refusal.formatted(type), e);
    }
    // Flink takes any unknown word for the name of a user-defined type.
    if (LogicalTypeChecks.hasNested(parsed, part -> part.is(LogicalTypeRoot.UNRESOLVED))) {
      throw new ProblemException(refusal.formatted(type));
    }
    return parsed;
  }
}
