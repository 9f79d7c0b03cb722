package dev.weir.schema;

import dev.weir.problem.ProblemException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/**
 * The user's choices that turn a {@link TopicShape} into columns.
 *
 * @param rawName what follows the prefix in the name of a column for unparsed keys or values
 * @param upsert whether the topic, if it has keys, is read as the latest row per key
 * @param fixedTypes declared types by column name
 */
public record LayoutOptions(
    Part key, Part value, String rawName, boolean upsert, Map<String, LogicalType> fixedTypes)
    implements Serializable {

  /** The choices for keys, or for values. */
  public record Part(
      String prefix,
      boolean flatten,
      boolean nestedAsRow,
      boolean primitiveAsString,
      PartFormat format)
      implements Serializable {
    /** For parts that are read as they are stored. */
    public Part(String prefix, boolean flatten, boolean nestedAsRow, boolean primitiveAsString) {
      this(prefix, flatten, nestedAsRow, primitiveAsString, PartFormat.PLAIN);
    }

    public Part in(PartFormat other) {
      return new Part(prefix, flatten, nestedAsRow, primitiveAsString, other);
    }
  }

  public LayoutOptions in(PartFormat keys, PartFormat values) {
    return new LayoutOptions(key.in(keys), value.in(values), rawName, upsert, fixedTypes);
  }

  public LayoutOptions {
    // An empty value prefix begins everything, but clashing names are told apart anyway.
    if (!value.prefix().isEmpty()
        && (key.prefix().startsWith(value.prefix()) || value.prefix().startsWith(key.prefix()))) {
      throw new ProblemException(
          "Neither of 'key.fields-prefix' ('%s') and 'value.fields-prefix' ('%s') may begin the other."
              .formatted(key.prefix(), value.prefix()));
    }
  }

  /** Reads a list such as {@code id BIGINT, `unit price` DECIMAL(10, 2)}. */
  public static Map<String, LogicalType> parseFixedTypes(String list) {
    Map<String, LogicalType> types = new LinkedHashMap<>();
    if (!list.isBlank()) {
      try {
        ClassLoader loader = LayoutOptions.class.getClassLoader();
        ((RowType) LogicalTypeParser.parse("ROW<" + list + ">", loader))
            .getFields()
            .forEach(field -> types.put(field.getName(), field.getType()));
      } catch (ValidationException e) {
        throw new ProblemException(
            "'%s' is not a list of distinct columns with types, such as 'value_id BIGINT, value_price DECIMAL(10, 2)'."
                .formatted(list),
            e);
      }
    }
    return types;
  }

  /** The inverse of {@link #parseFixedTypes}. */
  public static String printFixedTypes(Map<String, LogicalType> types) {
    return String.join(
        ", ",
        types.entrySet().stream()
            .map(type -> new RowType.RowField(type.getKey(), type.getValue()))
            .map(RowType.RowField::asSerializableString)
            .toList());
  }
}
