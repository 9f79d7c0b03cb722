package dev.weir.engine;

import dev.weir.connector.kafka.DatabaseVariant;
import dev.weir.connector.kafka.TopicTable;
import dev.weir.problem.Suggestions;
import dev.weir.sql.Lexer;
import dev.weir.sql.Quoting;
import dev.weir.sql.Token;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.ContextResolvedTable;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.UnresolvedIdentifier;
import org.slf4j.LoggerFactory;

/** Adds to "not found" the name that was probably meant. */
record NameErrors(String sql, Planner planner) {
  private static final Pattern COLUMN = Pattern.compile("Column '(.*?)' not found in ");
  private static final Pattern TABLE =
      Pattern.compile(
          "Object '.*' not found|Tables or views with the identifier|Cannot find table"
              + "|Could not execute SHOW CREATE|Table .* (does not|doesn't) exist|Source table .* not found");
  private static final Pattern CATALOG =
      Pattern.compile("A catalog with name \\[(.*)] does not exist");
  private static final List<String> BEFORE_TABLE =
      List.of("FROM", "JOIN", "TABLE", "INTO", "DESCRIBE", "DESC", "LIKE");

  String improve(String message) {
    try {
      Matcher column = COLUMN.matcher(message);
      Matcher catalog = CATALOG.matcher(message);
      if (column.lookingAt()) {
        return unknownColumn(column.group(1));
      } else if (catalog.lookingAt()) {
        return notFound("Catalog", catalog.group(1), "", planner.catalogs().listCatalogs());
      } else if (TABLE.matcher(message).lookingAt()) {
        return tableNames().stream()
            .filter(name -> !isDefinedInStatement(name) && find(name).isEmpty())
            .findFirst()
            .map(this::unknownTable)
            .orElse(message);
      }
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(NameErrors.class).info("Cannot suggest a name", e);
    }
    return message;
  }

  private String unknownColumn(String name) {
    List<ContextResolvedTable> tables =
        tableNames().stream().map(this::find).flatMap(Optional::stream).toList();
    List<String> known =
        tables.stream().flatMap(t -> t.getResolvedSchema().getColumnNames().stream()).toList();
    return notFound("Column", name, "", known)
        + tables.stream()
            .filter(table -> table.getTable() instanceof TopicTable)
            .findFirst()
            .map(
                table ->
                    " A field that the sample missed is found by Scan All: ANALYZE TABLE %s COMPUTE STATISTICS"
                        .formatted(DatabaseVariant.plainName(table.getIdentifier())))
            .orElse("");
  }

  private String unknownTable(List<String> parts) {
    CatalogManager catalogs = planner.catalogs();
    if (parts.size() > 3) {
      return "Table %s not found. A name with dots goes in backticks, as in `%s`."
          .formatted(String.join(".", parts), String.join(".", parts.subList(2, parts.size())));
    }
    ObjectIdentifier name = catalogs.qualifyIdentifier(UnresolvedIdentifier.of(parts));
    String catalog = name.getCatalogName();
    String database = name.getDatabaseName();
    if (!catalogs.schemaExists(catalog)) {
      return notFound("Catalog", catalog, "", catalogs.listCatalogs());
    } else if (parts.size() == 2 && catalogs.listCatalogs().contains(database)) {
      String inCatalog = catalogs.getCatalogOrThrowException(database).getDefaultDatabase();
      return "Table %s not found. Did you mean %s?"
          .formatted(
              String.join(".", parts), Quoting.path(database, inCatalog, name.getObjectName()));
    } else if (!catalogs.schemaExists(catalog, database)) {
      return notFound("Database", database, " in " + catalog, catalogs.listSchemas(catalog));
    }
    String message =
        notFound(
            "Table",
            name.getObjectName(),
            " in " + Quoting.path(catalog, database),
            catalogs.listTables(catalog, database));
    boolean nothingChosen = parts.size() == 1 && catalog.equals(catalogs.getBuiltInCatalogName());
    return nothingChosen && !message.endsWith("?")
        ? message + " Write catalog.database.table, or run USE CATALOG first."
        : message;
  }

  private static String notFound(String kind, String name, String where, Collection<String> known) {
    return "%s `%s` not found%s.%s"
        .formatted(kind, name, where, Suggestions.didYouMean(name, known));
  }

  private Optional<ContextResolvedTable> find(List<String> parts) {
    CatalogManager catalogs = planner.catalogs();
    return parts.size() > 3
        ? Optional.empty()
        : catalogs.getTable(catalogs.qualifyIdentifier(UnresolvedIdentifier.of(parts)));
  }

  /** The names of WITH clauses and of tables being created are in no catalog. */
  private boolean isDefinedInStatement(List<String> name) {
    String last = Pattern.quote(name.get(name.size() - 1));
    return Pattern.compile(
            "(?is).*(\\b" + last + "`?\\s+AS\\s*\\(|CREATE\\s[^(]*?\\b" + last + "`?\\s*\\().*")
        .matcher(sql)
        .matches();
  }

  /** The dotted names that stand where a table can. */
  private List<List<String>> tableNames() {
    List<Token> tokens = Lexer.codeTokens(sql);
    List<List<String>> names = new ArrayList<>();
    for (int i = 1; i < tokens.size(); i++) {
      Token before = tokens.get(i - 1);
      if (tokens.get(i).isName() && BEFORE_TABLE.stream().anyMatch(word -> before.is(sql, word))) {
        List<String> parts = new ArrayList<>(List.of(tokens.get(i).value(sql)));
        while (i + 2 < tokens.size() && tokens.get(i + 1).is(sql, ".")) {
          i += 2;
          parts.add(tokens.get(i).value(sql));
        }
        if (!tokens.get(i).is(sql, "TABLE") && !tokens.get(i).is(sql, "UNNEST")) {
          names.add(parts);
        }
      }
    }
    return names;
  }
}
