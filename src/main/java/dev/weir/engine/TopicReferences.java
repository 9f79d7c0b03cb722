package dev.weir.engine;

import dev.weir.connector.kafka.DatabaseVariant;
import dev.weir.connector.kafka.TopicOptions;
import dev.weir.connector.kafka.TopicTable;
import dev.weir.problem.ProblemException;
import dev.weir.schema.LayoutOptions;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlHint;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlTableRef;
import org.apache.flink.sql.parser.ddl.SqlCreateTableLike;
import org.apache.flink.sql.parser.ddl.SqlTableColumn.SqlRegularColumn;
import org.apache.flink.sql.parser.ddl.SqlTableLike.FeatureOption;
import org.apache.flink.sql.parser.ddl.SqlTableLike.MergingStrategy;
import org.apache.flink.sql.parser.ddl.SqlTableOption;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.ContextResolvedTable;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.UnresolvedIdentifier;
import org.apache.flink.table.planner.calcite.FlinkPlannerImpl;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * Lets a statement change a topic's columns, which Flink has no way to do: through an OPTIONS hint,
 * or by declaring in CREATE TABLE … LIKE a column that the topic already has. The parse tree is
 * changed in place, so errors keep their positions.
 */
record TopicReferences(CatalogManager catalogs, FlinkPlannerImpl planner) {
  void rewrite(@Nullable SqlNode node) {
    if (node instanceof SqlTableRef reference) {
      applyHints(reference);
    } else if (node instanceof SqlCreateTableLike like) {
      pinTypes(like);
    } else if (node instanceof SqlCall call) {
      call.getOperandList().forEach(this::rewrite);
    } else if (node instanceof SqlNodeList list) {
      list.forEach(this::rewrite);
    }
  }

  void addHeaders(SqlIdentifier name) {
    if (name.names.size() <= 3 && find(name).orElse(null) instanceof TopicTable) {
      redirect(name, Map.of(TopicOptions.WITH_HEADERS.key(), "true"));
    }
  }

  static Map<String, String> optionsIn(SqlNodeList hints) {
    Map<String, String> options = new HashMap<>();
    for (SqlNode node : hints) {
      if (node instanceof SqlHint hint && hint.getName().equalsIgnoreCase("OPTIONS")) {
        options.putAll(hint.getOptionKVPairs());
      }
    }
    return options;
  }

  private void applyHints(SqlTableRef reference) {
    Map<String, String> options = optionsIn(reference.operand(1));
    keepShaping(options);
    if (options.isEmpty()) {
      return;
    }
    SqlIdentifier name = reference.operand(0);
    Optional<CatalogBaseTable> table = find(name);
    if (table.isPresent() && table.get() instanceof TopicTable) {
      redirect(name, options);
    } else if (table.isPresent() && TopicOptions.recognises(table.get().getOptions())) {
      throw new ProblemException(
          "The columns of `%s` were fixed when it was created, so a hint cannot set '%s'."
              .formatted(name, options.keySet().iterator().next()));
    }
  }

  private void pinTypes(SqlCreateTableLike like) {
    SqlIdentifier source = like.getTableLike().getSourceTable();
    if (!(find(source).orElse(null) instanceof TopicTable topic)) {
      return;
    }
    Map<String, String> options = new HashMap<>();
    for (SqlNode node : like.getPropertyList()) {
      SqlTableOption option = (SqlTableOption) node;
      options.put(option.getKeyString(), option.getValueString());
    }
    options.putIfAbsent(TopicOptions.CONNECTOR.key(), TopicOptions.APPEND_CONNECTOR);
    if (!TopicOptions.isKafkaConnector(options) || excludesOptions(like)) {
      return;
    }
    keepShaping(options);
    Map<String, LogicalType> types = new LinkedHashMap<>(topic.layout().options().fixedTypes());
    for (SqlNode node : List.copyOf(like.getColumnList())) {
      if (node instanceof SqlRegularColumn column && column.getConstraint().isEmpty()) {
        boolean nullable = !Boolean.FALSE.equals(column.getType().getNullable());
        types.put(
            column.getName().getSimple(),
            FlinkTypeFactory.toLogicalType(
                column.getType().deriveType(planner.getOrCreateSqlValidator(), nullable)));
        like.getColumnList().remove(node);
      }
    }
    if (!types.isEmpty()) {
      options.put(TopicOptions.FIXED_TYPES.key(), LayoutOptions.printFixedTypes(types));
    }
    options.put(TopicOptions.COPIED_FROM.key(), DatabaseVariant.plainName(qualify(source)));
    redirect(source, options);
  }

  /**
   * Such a table borrows the topic's columns, but does not read the topic. The last clause wins.
   */
  private static boolean excludesOptions(SqlCreateTableLike like) {
    return like.getTableLike().getOptions().stream()
        .filter(
            o ->
                o.getFeatureOption() == FeatureOption.OPTIONS
                    || o.getFeatureOption() == FeatureOption.ALL)
        .map(option -> option.getMergingStrategy() == MergingStrategy.EXCLUDING)
        .reduce(false, (earlier, later) -> later);
  }

  private static void keepShaping(Map<String, String> options) {
    options.keySet().retainAll(TopicOptions.SHAPING.stream().map(option -> option.key()).toList());
  }

  private Optional<CatalogBaseTable> find(SqlIdentifier name) {
    return catalogs.getTable(qualify(name)).map(ContextResolvedTable::getTable);
  }

  private void redirect(SqlIdentifier name, Map<String, String> options) {
    ObjectIdentifier table = qualify(name);
    name.setNames(
        List.of(
            table.getCatalogName(),
            DatabaseVariant.name(table.getDatabaseName(), options),
            table.getObjectName()),
        Collections.nCopies(3, name.getParserPosition()));
  }

  private ObjectIdentifier qualify(SqlIdentifier name) {
    return catalogs.qualifyIdentifier(UnresolvedIdentifier.of(name.names));
  }
}
