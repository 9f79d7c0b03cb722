package dev.weir.ddl;

import dev.weir.connection.Secrets;
import dev.weir.sql.Quoting;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lays out a CREATE TABLE statement. */
final class CreateTable {
  private static final Pattern STORED_SECRET = Pattern.compile("\\$\\{secret:(?:[^}]*/)?([^}]*)}");

  private CreateTable() {}

  static String write(
      String name, List<String> elements, List<String> partitions, Map<String, String> options) {
    return write(name, elements, "", partitions, options);
  }

  static String write(
      String name,
      List<String> elements,
      String comment,
      List<String> partitions,
      Map<String, String> options) {
    return "CREATE TABLE %s (\n  %s\n)%s%s %s;\n"
        .formatted(
            Quoting.name(name),
            String.join(",\n  ", elements),
            comment.isEmpty() ? "" : " COMMENT " + Quoting.literal(comment),
            partitions.isEmpty() ? "" : " PARTITIONED BY (" + names(partitions) + ")",
            with(options));
  }

  static String with(Map<String, String> options) {
    return options.entrySet().stream()
        .map(
            o ->
                Quoting.literal(o.getKey())
                    + " = "
                    + Quoting.literal(shown(o.getKey(), o.getValue())))
        .collect(Collectors.joining(",\n  ", "WITH (\n  ", "\n)"));
  }

  static String primaryKey(List<String> columns) {
    return "PRIMARY KEY (" + names(columns) + ") NOT ENFORCED";
  }

  private static String names(List<String> columns) {
    return columns.stream().map(Quoting::name).collect(Collectors.joining(", "));
  }

  private static String shown(String option, String value) {
    return Secrets.revealsSecret(option, value)
        ? "<" + option + ">"
        : STORED_SECRET
            .matcher(value)
            .replaceAll(m -> Matcher.quoteReplacement("<" + m.group(1) + ">"));
  }
}
