package dev.weir.pipeline.format;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.problem.ProblemException;
import dev.weir.sql.Script;
import dev.weir.sql.Statement;
import dev.weir.sql.Tokens;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/** Reads {@code CREATE TABLE} statements for their names, columns and primary keys. */
final class InitialSchemas {
  private final String sql;
  private final Tokens in;

  private InitialSchemas(String sql) {
    this.sql = sql;
    this.in =
        new Tokens(
            sql,
            0,
            sql.length(),
            (expected, start, end) ->
                problem(
                    "expects %s but has %s in: %s"
                        .formatted(
                            expected, start == end ? "the end" : sql.substring(start, end), sql)));
  }

  static Map<TableId, TableSchema> parse(String script) {
    Map<TableId, TableSchema> tables = new LinkedHashMap<>();
    for (Statement statement : Script.split(script)) {
      InitialSchemas parser = new InitialSchemas(statement.text());
      TableId id = parser.name();
      if (tables.put(id, parser.schema()) != null) {
        throw problem("declares table " + id + " twice");
      }
    }
    return tables;
  }

  private TableId name() {
    in.expect("CREATE", "TABLE");
    in.skip("IF", "NOT", "EXISTS");
    return new TableId(in.names("."));
  }

  private TableSchema schema() {
    in.expect("(");
    Map<String, Field> fields = new LinkedHashMap<>();
    List<String> key = List.of();
    do {
      if (in.skip("CONSTRAINT")) {
        in.name();
      }
      if (in.skip("PRIMARY", "KEY", "(")) {
        key = in.names(",");
        in.expect(")");
      } else {
        String name = in.name();
        if (fields.put(name, new Field(name, type(name), Field.Basis.DECLARED)) != null) {
          throw problem("declares column `" + name + "` twice");
        }
        key = in.skip("PRIMARY", "KEY") ? List.of(name) : key;
      }
      in.skip("NOT", "ENFORCED");
      if (in.skip("COMMENT")) {
        in.string();
      }
    } while (in.skip(","));
    in.expect(")");
    if (in.hasMore()) {
      throw in.unexpected("nothing after the columns (a transform sets options and partitions)");
    } else if (!fields.keySet().containsAll(key)) {
      throw problem("has the primary key " + key + ", but not all of those columns");
    }
    return TableSchema.of(List.copyOf(fields.values()), key);
  }

  private LogicalType type(String column) {
    List<String> words = new ArrayList<>();
    int depth = 0;
    while (in.hasMore()
        && (depth > 0 || Stream.of(",", ")", "PRIMARY", "COMMENT").noneMatch(in::is))) {
      depth += in.is("(") || in.is("<") ? 1 : in.is(")") || in.is(">") ? -1 : 0;
      words.add(in.next().text(sql));
    }
    String text = String.join(" ", words);
    try {
      LogicalType type = LogicalTypeParser.parse(text, getClass().getClassLoader()).copy(true);
      Formats.checkReadable(FormatOptions.INITIAL_SCHEMAS, Map.of(column, type));
      return type;
    } catch (ValidationException e) {
      throw problem("gives column `" + column + "` the type '" + text + "', which is no SQL type");
    }
  }

  private static ProblemException problem(String what) {
    return new ProblemException(
        "Option '" + FormatOptions.INITIAL_SCHEMAS.key() + "' " + what + ".");
  }
}
