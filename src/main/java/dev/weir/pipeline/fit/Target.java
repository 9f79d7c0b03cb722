package dev.weir.pipeline.fit;

import dev.weir.pipeline.plan.Landing;
import dev.weir.pipeline.plan.SchemaPolicy.Behavior;
import dev.weir.pipeline.plan.SchemaPolicy.Change;
import dev.weir.pipeline.table.DirtyException;
import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.Field.Basis;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.pipeline.target.Destination.Schemas;
import dev.weir.pipeline.target.TargetTable;
import dev.weir.problem.ProblemException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.flink.table.types.logical.LogicalType;
import org.slf4j.LoggerFactory;

/** One task's view of a target table, and the changes that the pipeline's policy allows it. */
final class Target {
  private final Tables tables;
  private final Tables.Place place;
  private final Landing landing;
  private final Consumer<String> changeLog;
  private final Set<String> unchangeable = new HashSet<>();
  private TargetTable table;

  /** Finds or creates the table; {@code changes} is whether rows may be updates and deletes. */
  Target(
      Tables tables,
      Tables.Place place,
      Landing landing,
      TableSchema wanted,
      boolean changes,
      Consumer<String> changeLog) {
    this.tables = tables;
    this.place = place;
    this.landing = landing;
    this.changeLog = changeLog;
    String refusal = null;
    if (!landing.changes().allowed().contains(Change.CREATE_TABLE)) {
      refusal = "Table `%s` does not exist, and create.table is excluded.".formatted(place.table());
    } else if (changes && wanted.primaryKey().isEmpty()) {
      refusal = needsKey();
    }
    TableSchema fresh = forCreation(changes ? landing.destination().forChanges(wanted) : wanted);
    Tables.Answer answer = tables.ask(new Tables.Open(place, fresh, refusal));
    table = answer.table();
    if (answer.changed()) {
      int columns = table.schema().fields().size();
      changeLog.accept("created with " + columns + (columns == 1 ? " column" : " columns"));
    }
  }

  private TableSchema forCreation(TableSchema wanted) {
    // A column that could not be added later is better there as STRING than missing.
    boolean postpones =
        landing.destination().schemas() == Schemas.EVOLVING
            && allows(Change.ADD_COLUMN)
            && landing.changes().behavior() != Behavior.EXCEPTION
            && wanted.fields().stream().anyMatch(field -> field.basis() != Basis.UNKNOWN);
    return wanted.withFields(
        wanted.fields().stream()
            .filter(f -> !postpones || f.basis() != Basis.UNKNOWN || isKey(wanted, f.name()))
            .map(field -> stored(field.name(), field.type()))
            .toList());
  }

  private String needsKey() {
    return ("The changes for table `%s` have no known key, so its updates and deletes would end as"
            + " duplicates. Name the key with `primary-keys` in a transform.")
        .formatted(place.table());
  }

  /** Refuses rows whose key is not the table's. */
  void checkKeys(TableSchema wanted, boolean changes) {
    TableSchema actual = table.schema();
    if (changes && wanted.primaryKey().isEmpty() && actual.primaryKey().isEmpty()) {
      throw new ProblemException(needsKey());
    }
    Set<String> wantedKey = new HashSet<>(wanted.primaryKey());
    if (!wantedKey.isEmpty() && !actual.primaryKey().isEmpty()) {
      actual.partitionKeys().stream().filter(actual.primaryKey()::contains).forEach(wantedKey::add);
    }
    if (!isSchemaless()
        && !wantedKey.isEmpty()
        && !wantedKey.equals(Set.copyOf(actual.primaryKey()))) {
      throw mismatch("primary key", actual.primaryKey(), wanted.primaryKey());
    } else if (!isSchemaless()
        && !wanted.partitionKeys().isEmpty()
        && !wanted.partitionKeys().equals(actual.partitionKeys())) {
      throw mismatch("partition key", actual.partitionKeys(), wanted.partitionKeys());
    } else if (changes && wantedKey.size() > wanted.primaryKey().size()) {
      throw new ProblemException(
          ("Table `%s` has the primary key (%s), but its changes are keyed by (%s), so a row that"
                  + " moves to another partition would stay in both. Land in a new table, without"
                  + " 'bucket'. If no row ever moves, name the whole key in `primary-keys`.")
              .formatted(
                  place.table(),
                  String.join(", ", actual.primaryKey()),
                  String.join(", ", wanted.primaryKey())));
    }
  }

  /** Refuses a row whose value in a partition column cannot name a partition. */
  void checkPartition(String column, String value) {
    if (!landing.destination().namesPartition(column, value)) {
      throw new DirtyException(
          "has a value for `%s` that is too long to name a partition of table `%s`"
              .formatted(column, place.table()));
    }
  }

  private ProblemException mismatch(String what, List<String> actual, List<String> wanted) {
    return new ProblemException(
        "Table `%s` has %s, but the rows for it have (%s). A table's keys cannot change: land in another table, or drop this one."
            .formatted(
                place.table(),
                actual.isEmpty()
                    ? "no " + what
                    : "the " + what + " (" + String.join(", ", actual) + ")",
                String.join(", ", wanted)));
  }

  TargetTable table() {
    return table;
  }

  Tables.Place place() {
    return place;
  }

  boolean isSchemaless() {
    return landing.destination().schemas() == Schemas.NONE;
  }

  Field stored(String name, LogicalType type) {
    return new Field(name, landing.destination().storable(type.copy(true)), Basis.DECLARED);
  }

  boolean mayAdd(String column) {
    return allows(Change.ADD_COLUMN) && !unchangeable.contains(column);
  }

  /** Why the column's type must stay, if it must; goes on from "and". */
  Optional<String> whyFrozen(String column) {
    if (isKey(table.schema(), column)) {
      return Optional.of("a key's type cannot change");
    } else if (landing.destination().steeringColumns(table.schema()).contains(column)) {
      return Optional.of("the table places or orders its rows by it");
    } else if (landing.destination().schemas() != Schemas.EVOLVING
        || unchangeable.contains(column)) {
      return Optional.of("the sink cannot change it");
    }
    return allows(Change.ALTER_COLUMN_TYPE)
        ? Optional.empty()
        : Optional.of("the pipeline's settings withhold changes of type");
  }

  private boolean allows(Change change) {
    return landing.destination().schemas() == Schemas.EVOLVING
        && landing.changes().behavior() != Behavior.IGNORE
        && landing.changes().allowed().contains(change);
  }

  private static boolean isKey(TableSchema schema, String column) {
    return schema.primaryKey().contains(column) || schema.partitionKeys().contains(column);
  }

  /** Afterwards {@link #table} is a new instance, changed by this task or by another first. */
  void alter(List<Field> columns) {
    List<String> descriptions = columns.stream().map(this::describe).toList();
    Behavior behavior = landing.changes().behavior();
    if (behavior == Behavior.EXCEPTION) {
      throw new ProblemException(
          "Table `%s` would have to change (%s), and `schema.change.behavior` is exception."
              .formatted(place.table(), String.join("; ", descriptions)));
    }
    try {
      Tables.Answer answer = tables.ask(new Tables.Alter(place, table.version(), columns));
      table = answer.table();
      if (answer.changed()) {
        descriptions.forEach(changeLog);
      }
    } catch (ProblemException e) {
      if (behavior != Behavior.TRY_EVOLVE) {
        throw e;
      }
      LoggerFactory.getLogger(Target.class).warn("Table {} stays as it is", place.table(), e);
      unchangeable.addAll(columns.stream().map(Field::name).collect(Collectors.toSet()));
      table = new TargetTable(table.id(), table.incarnation(), table.version(), table.schema());
    }
  }

  private String describe(Field column) {
    int at = table.schema().names().indexOf(column.name());
    String type = column.type().asSummaryString();
    return at < 0
        ? "added column %s %s".formatted(column.name(), type)
        : "widened column %s from %s to %s"
            .formatted(
                column.name(), table.schema().fields().get(at).type().asSummaryString(), type);
  }
}
