package dev.weir.pipeline.format;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.problem.ProblemException;
import dev.weir.sql.Lexer;
import dev.weir.sql.Script;
import dev.weir.sql.Statement;
import dev.weir.sql.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/** Reads {@code CREATE TABLE} statements for their names, columns and primary keys. */
final class InitialSchemas {
  private final String sql;
  private final List<Token> tokens;
  private int at;

  private InitialSchemas(String sql) {
    this.sql = sql;
    this.tokens = Lexer.codeTokens(sql);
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
    expect("CREATE");
    skip("TEMPORARY");
    expect("TABLE");
    if (skip("IF")) {
      expect("NOT");
      expect("EXISTS");
    }
    return new TableId(identifiers("."));
  }

  private TableSchema schema() {
    expect("(");
    Map<String, Field> fields = new LinkedHashMap<>();
    List<String> key = List.of();
    do {
      if (skip("CONSTRAINT")) {
        String unusedName = identifier();
      }
      if (primaryKey()) {
        expect("(");
        key = identifiers(",");
        expect(")");
      } else {
        String name = identifier();
        if (fields.put(name, new Field(name, type(name), Field.Basis.DECLARED)) != null) {
          throw problem("declares column `" + name + "` twice");
        }
        key = primaryKey() ? List.of(name) : key;
      }
      if (skip("NOT")) {
        expect("ENFORCED");
      }
      if (skip("COMMENT")) {
        at++;
      }
    } while (skip(","));
    expect(")");
    if (at < tokens.size()) {
      throw unexpected("nothing after the columns (set options and partitions in a transform)");
    } else if (!fields.keySet().containsAll(key)) {
      throw problem("has the primary key " + key + ", but not all of those columns");
    }
    return TableSchema.of(List.copyOf(fields.values()), key);
  }

  private boolean primaryKey() {
    boolean found = skip("PRIMARY");
    if (found) {
      expect("KEY");
    }
    return found;
  }

  private LogicalType type(String column) {
    List<String> words = new ArrayList<>();
    for (int depth = 0; at < tokens.size(); at++) {
      if (depth == 0 && (is(",") || is(")") || is("PRIMARY") || is("COMMENT"))) {
        break;
      }
      depth += is("(") || is("<") ? 1 : is(")") || is(">") ? -1 : 0;
      words.add(tokens.get(at).text(sql));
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

  private List<String> identifiers(String separator) {
    List<String> names = new ArrayList<>();
    do {
      names.add(identifier());
    } while (skip(separator));
    return names;
  }

  private String identifier() {
    if (at >= tokens.size() || !tokens.get(at).isName()) {
      throw unexpected("a name");
    }
    return tokens.get(at++).value(sql);
  }

  private boolean is(String word) {
    return at < tokens.size() && tokens.get(at).is(sql, word);
  }

  private boolean skip(String word) {
    boolean found = is(word);
    at += found ? 1 : 0;
    return found;
  }

  private void expect(String word) {
    if (!skip(word)) {
      throw unexpected(word);
    }
  }

  private ProblemException unexpected(String expected) {
    String found = at < tokens.size() ? "'" + tokens.get(at).text(sql) + "'" : "the end";
    return problem("expects " + expected + " but has " + found + " in: " + sql);
  }

  private static ProblemException problem(String what) {
    return new ProblemException(
        "Option '" + FormatOptions.INITIAL_SCHEMAS.key() + "' " + what + ".");
  }
}
