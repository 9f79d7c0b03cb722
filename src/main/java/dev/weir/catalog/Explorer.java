package dev.weir.catalog;

import dev.weir.connection.Catalogs;
import dev.weir.connector.Browsable;
import dev.weir.connector.kafka.KafkaCatalog;
import dev.weir.home.WeirHome;
import dev.weir.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.exceptions.CatalogException;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;

/** Browses any catalog without the SQL engine. Calls block, and fail with a ProblemException. */
public final class Explorer {
  private static final Pattern INTERNAL_TOPIC = Pattern.compile("__.*|_schemas|_confluent.*");

  private interface Question<T> {
    T ask(Catalog catalog) throws DatabaseNotExistException, TableNotExistException;
  }

  private final Catalogs catalogs;
  private final ExplorerSettings settings;

  public Explorer(WeirHome home, Catalogs catalogs) {
    this.catalogs = catalogs;
    this.settings = new ExplorerSettings(home);
  }

  public ExplorerSettings settings() {
    return settings;
  }

  public List<String> databases(String catalog) {
    return sorted(ask(catalog, Catalog::listDatabases));
  }

  /** Tables and views, in order of name. No topic is read for this. */
  public List<String> tables(String catalog, String database) {
    return sorted(ask(catalog, opened -> opened.listTables(database)));
  }

  /** As {@link #tables}, with what each name stands for. */
  public List<TableEntry> entries(String catalog, String database) {
    List<String> names = tables(catalog, database);
    Set<String> views = Set.copyOf(ask(catalog, opened -> opened.listViews(database)));
    boolean kafka = catalogs.open(catalog) instanceof KafkaCatalog;
    List<TableEntry> entries = new ArrayList<>();
    for (String name : names) {
      boolean internal = kafka && INTERNAL_TOPIC.matcher(name).matches();
      entries.add(new TableEntry(name, views.contains(name), internal));
    }
    return entries;
  }

  /** For a topic, this takes a sample unless one has been taken. */
  public List<Column> columns(TableName table) {
    return describe(table).fields().stream().map(TableDescription.Field::column).toList();
  }

  public TableDescription describe(TableName table) {
    ObjectPath path = new ObjectPath(table.database(), table.table());
    return TableDescription.of(ask(table.catalog(), opened -> opened.getTable(path)));
  }

  /** The way to the topic, if the name stands for one. No broker is asked whether it exists. */
  public Optional<TopicHandle> topic(TableName table) {
    boolean isTopic =
        catalogs.open(table.catalog()) instanceof KafkaCatalog kafka
            && table.database().equals(kafka.getDefaultDatabase())
            && !kafka.defines(new ObjectPath(table.database(), table.table()));
    return isTopic ? Optional.of(new TopicHandle(catalogs, table)) : Optional.empty();
  }

  /** The way to the rows and history of a table whose catalog can show them without a job. */
  public Optional<TableHandle> browsable(TableName table) {
    return catalogs.open(table.catalog()) instanceof Browsable && describe(table).query().isEmpty()
        ? Optional.of(new TableHandle(catalogs, table))
        : Optional.empty();
  }

  private <T> T ask(String catalog, Question<T> question) {
    try {
      return question.ask(catalogs.open(catalog));
    } catch (DatabaseNotExistException | TableNotExistException | CatalogException e) {
      throw new ProblemException(String.valueOf(e.getMessage()), e);
    }
  }

  private static List<String> sorted(List<String> names) {
    return names.stream().sorted(String.CASE_INSENSITIVE_ORDER).toList();
  }
}
