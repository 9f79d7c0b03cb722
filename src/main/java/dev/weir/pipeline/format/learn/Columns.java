package dev.weir.pipeline.format.learn;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.Field.Basis;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.schema.Facts;
import dev.weir.schema.Shape;
import dev.weir.schema.TableColumn;
import dev.weir.schema.TableColumn.Origin;
import dev.weir.schema.TableLayout;
import dev.weir.schema.Trait;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.Strings;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.TimeType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table's columns. A type is the first there is of: a fixed type, the initial
 * schema's, the database's, and the inferred one.
 */
final class Columns {
  private final TableRules rules;
  private final Map<String, LogicalType> fixed = new LinkedHashMap<>();
  private final Map<String, LogicalType> initial = new LinkedHashMap<>();
  private final Set<String> mayWiden = new HashSet<>();
  private final Knowledge knowledge;
  private final TableLayout layout;
  private final TableSchema schema;

  Columns(TableRules rules, TableSchema declared, Knowledge known, boolean sampling) {
    this.rules = rules;
    rules.fixedTypes().forEach((name, type) -> fixed.put(ColumnNames.meant(rules, name), type));
    declared.fields().forEach(f -> initial.put(ColumnNames.meant(rules, f.name()), f.type()));
    Set<String> written = new LinkedHashSet<>(initial.keySet());
    written.addAll(fixed.keySet());
    ColumnNames names = new ColumnNames(rules, known.names(), written, sampling);
    TableLayout inferred = TableLayout.of(known.shape(), rules.unnamed());
    List<TableColumn> met = inferred.columns().stream().filter(c -> isWanted(c, inferred)).toList();
    // As in the catalog, the longer of two paths that are met together has the name they share.
    met.stream()
        .sorted(Comparator.comparingInt(column -> -column.path().size()))
        .forEach(column -> names.of(column.origin(), column.path()));

    Map<String, TableColumn> all = new LinkedHashMap<>();
    initial.keySet().forEach(name -> all.put(name, unmet(names.expected(name))));
    for (String field : known.stated().keySet()) {
      all.computeIfAbsent(names.of(Origin.VALUE, List.of(field)), n -> unmet(names.expected(n)));
    }
    for (TableColumn column : met) {
      String name = names.of(column.origin(), column.path());
      all.put(name, new TableColumn(name, column.type(), column.origin(), column.path(), false));
    }
    // Fixed columns wait for the first message, which gives the columns their order.
    if (!known.shape().value().neverMet() || !initial.isEmpty()) {
      fixed.keySet().forEach(name -> all.putIfAbsent(name, unmet(names.expected(name))));
    }
    List<String> statedKey =
        known.key().stream().map(field -> names.of(Origin.VALUE, List.of(field))).toList();
    knowledge = known.withNames(names.given());

    List<TableColumn> columns =
        all.values().stream()
            .filter(column -> !rules.isWrittenOut() || fixed.containsKey(column.name()))
            .sorted(Comparator.comparingInt(Columns::rank))
            .map(column -> typed(column, inferred))
            .toList();
    layout =
        new TableLayout(
            known.shape(), inferred.options(), columns, inferred.upsert(), inferred.wholeKey());
    schema =
        new TableSchema(
            columns.stream().map(this::field).toList(),
            key(declared, statedKey),
            List.of(),
            parts());
  }

  /** What these columns were made from, with the names that they were given. */
  Knowledge knowledge() {
    return knowledge;
  }

  TableLayout layout() {
    return layout;
  }

  TableSchema schema() {
    return schema;
  }

  /** Whether a declared column has a wider type to move to. */
  boolean mayWiden(String column) {
    return mayWiden.contains(column);
  }

  private boolean isWanted(TableColumn column, TableLayout inferred) {
    Shape place = inferred.shapeOf(column);
    return switch (column.origin()) {
      case RAW_VALUE -> false;
      case KEY -> rules.envelope() != TableRules.Envelope.NOTHING;
      // A static table would be left with a column of nulls beside the flattened fields.
      case VALUE ->
          !rules.isStatic()
              || !rules.value().flatten()
              || !place.hasRegularFields()
              || place.hasLeaves();
      case RAW_KEY, PARTITION, OFFSET, TIMESTAMP -> rules.envelope().isCatalog();
    };
  }

  private static TableColumn unmet(ColumnNames.Name name) {
    return new TableColumn(name.name(), VarCharType.STRING_TYPE, name.origin(), name.path(), false);
  }

  private static int rank(TableColumn column) {
    return column.origin().isKey() ? 0 : column.origin().isValue() ? 1 : 2;
  }

  private TableColumn typed(TableColumn column, TableLayout inferred) {
    LogicalType declared = fixed.get(column.name());
    if (declared == null) {
      declared = declaredType(column);
    }
    if (declared != null) {
      return column.withType(
          declared.copy(declared.isNullable() && column.type().isNullable()), true);
    } else if (rank(column) == 2 || column.origin() == Origin.RAW_KEY) {
      return column;
    } else if (rules.isStatic() && !inferred.shapeOf(column).facts().hasValues()) {
      return column.withType(VarCharType.STRING_TYPE, true);
    }
    return knowledge.text().contains(column.name())
        ? column.withType(VarCharType.STRING_TYPE.copy(column.type().isNullable()), false)
        : column;
  }

  /** The first of the column's declared types that it has not outgrown, if one is left. */
  private @Nullable LogicalType declaredType(TableColumn column) {
    int steps = knowledge.outgrown().getOrDefault(column.name(), 0);
    for (LogicalType type = initial.get(column.name()); type != null; type = wider(type)) {
      if (steps-- == 0) {
        mayWiden.add(column.name());
        return type;
      }
    }
    String stated = column.path().size() == 1 ? knowledge.stated().get(column.path().get(0)) : null;
    if (stated == null) {
      return null;
    }
    LogicalType type = LogicalTypeParser.parse(stated, Columns.class.getClassLoader());
    // A database's time may be finer than Flink's or longer than a day, and the greatest precision
    // of a decimal stands in for one that the database did not tell.
    if (type instanceof TimeType
        || (type instanceof DecimalType decimal
            && decimal.getPrecision() == DecimalType.MAX_PRECISION)) {
      mayWiden.add(column.name());
      return steps == 0 ? type : null;
    }
    return type;
  }

  private static @Nullable LogicalType wider(LogicalType type) {
    LogicalType wider =
        switch (type.getTypeRoot()) {
          case TINYINT, SMALLINT, INTEGER -> new BigIntType();
          case CHAR, VARCHAR -> VarCharType.STRING_TYPE;
          case BINARY, VARBINARY -> new VarBinaryType(VarBinaryType.MAX_LENGTH);
          default -> type;
        };
    return wider.equals(type) ? null : wider;
  }

  private Field field(TableColumn column) {
    Shape place = layout.shapeOf(column);
    boolean flattened =
        rules.value().flatten() && column.origin().isValue() && place.hasRegularFields();
    boolean hasValues = flattened ? place.hasLeaves() : place.facts().hasValues();
    Basis basis =
        column.declared() || rank(column) == 2
            ? Basis.DECLARED
            : hasValues || column.origin() == Origin.RAW_KEY ? Basis.INFERRED : Basis.UNKNOWN;
    // A delete has no values, whatever a column's type demands of other rows.
    return new Field(column.name(), column.type().copy(true), basis);
  }

  private Map<String, String> parts() {
    Map<String, String> options = new HashMap<>();
    if (rules.envelope().isCatalog()) {
      for (TableColumn column : layout.columns()) {
        Facts facts = layout.shapeOf(column).facts();
        boolean isJson = facts.only(Trait.OBJECT) || facts.only(Trait.ARRAY);
        String field =
            column.path().isEmpty() || (column.origin().isValue() && rules.value().flatten())
                ? Strings.CS.removeStart(column.name(), rules.value().prefix())
                : column.path().get(0);
        new MessagePart(column.origin(), isJson, field).describe(column.name(), options);
      }
    }
    return options;
  }

  private List<String> key(TableSchema declared, List<String> stated) {
    if (layout.upsert()) {
      return layout.keyColumns().stream().map(TableColumn::name).toList();
    } else if (!declared.primaryKey().isEmpty()) {
      return declared.primaryKey().stream().map(name -> ColumnNames.meant(rules, name)).toList();
    }
    List<String> names = layout.columns().stream().map(TableColumn::name).toList();
    return names.containsAll(stated) ? stated : List.of();
  }
}
