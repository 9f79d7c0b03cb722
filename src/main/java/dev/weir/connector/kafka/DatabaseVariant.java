package dev.weir.connector.kafka;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.sql.Quoting;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.catalog.ObjectIdentifier;

/**
 * Table options written into a database name, as in {@code kafka{"max.fetch.records":"5"}}. Flink
 * fixes a table's columns before it looks at hints, so options that change columns must reach the
 * catalog through the table's name.
 */
public final class DatabaseVariant {
  private static final Pattern IN_SQL = Pattern.compile("\\{\"(?:[^`]|``)*+(?<=\"})(?=`\\.`)");
  private static final ObjectMapper JSON = new ObjectMapper();

  private DatabaseVariant() {}

  /** Adds to any options that the database's name already holds. */
  public static String name(String database, Map<String, String> tableOptions) {
    String plain = StringUtils.substringBefore(database, "{\"");
    Map<String, String> all = new TreeMap<>(parse(plain, database).orElse(Map.of()));
    all.putAll(tableOptions);
    return plain + JSON.valueToTree(all);
  }

  /** The table's name as SQL, without any options in its database. */
  public static String plainName(ObjectIdentifier table) {
    String database = StringUtils.substringBefore(table.getDatabaseName(), '{');
    return Quoting.path(table.getCatalogName(), database, table.getObjectName());
  }

  /** The options in a name, if it is that database or a variant of it. */
  static Optional<Map<String, String>> parse(String database, String name) {
    if (name.equals(database)) {
      return Optional.of(Map.of());
    } else if (!name.startsWith(database + "{")) {
      return Optional.empty();
    }
    try {
      Map<String, String> options =
          JSON.readValue(name.substring(database.length()), new TypeReference<>() {});
      return Optional.of(options);
    } catch (JsonProcessingException notAVariant) {
      return Optional.empty();
    }
  }

  /** A view's text as its author knows it; the hints that led to the options are still there. */
  public static String hideIn(String sql) {
    return IN_SQL.matcher(sql).replaceAll("");
  }
}
