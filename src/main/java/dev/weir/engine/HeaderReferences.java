package dev.weir.engine;

import dev.weir.connector.kafka.source.HeaderColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.api.config.TableConfigOptions.ColumnExpansionStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Gives topics their headers column, but only in a statement that fails for want of it. Flink can
 * keep a column out of SELECT * only by a setting that hides the metadata of users' tables too, and
 * LIKE would copy it into tables that have no headers.
 */
final class HeaderReferences {
  private static final Pattern MISSED =
      Pattern.compile("Column '" + HeaderColumn.NAME + "(_\\d+)?' not found in ");
  private static final Set<SqlKind> AROUND_A_TABLE =
      Set.of(
          SqlKind.AS,
          SqlKind.TABLE_REF,
          SqlKind.SNAPSHOT,
          SqlKind.MATCH_RECOGNIZE,
          SqlKind.LATERAL);

  private final Set<String> localNames = new HashSet<>();
  private boolean wanted;

  /** Returns whether the failure is that want, for the first time. */
  boolean learnFrom(Throwable failure) {
    if (wanted) {
      return false;
    }
    wanted = MISSED.matcher(String.valueOf(failure.getMessage())).find();
    return wanted;
  }

  /** The validator reads the setting when it is made. */
  <T> T hidingFromStar(TableConfig config, Supplier<T> conversion) {
    if (!wanted) {
      return conversion.get();
    }
    List<ColumnExpansionStrategy> before =
        config.get(TableConfigOptions.TABLE_COLUMN_EXPANSION_STRATEGY);
    List<ColumnExpansionStrategy> hiding = new ArrayList<>(before);
    hiding.add(ColumnExpansionStrategy.EXCLUDE_ALIASED_VIRTUAL_METADATA_COLUMNS);
    config.set(TableConfigOptions.TABLE_COLUMN_EXPANSION_STRATEGY, hiding);
    try {
      return conversion.get();
    } finally {
      config.set(TableConfigOptions.TABLE_COLUMN_EXPANSION_STRATEGY, before);
    }
  }

  void rewrite(List<SqlNode> statements, TopicReferences topics) {
    localNames.clear();
    if (wanted) {
      statements.forEach(statement -> rewrite(statement, topics));
    }
  }

  private void rewrite(@Nullable SqlNode node, TopicReferences topics) {
    if (node instanceof SqlSelect select) {
      rewriteFrom(select.getFrom(), topics);
    } else if (node instanceof SqlCall call && call.getKind() == SqlKind.EXPLICIT_TABLE) {
      rewriteFrom(call.operand(0), topics);
    }
    if (node instanceof SqlCall call) {
      call.getOperandList().forEach(operand -> rewrite(operand, topics));
    } else if (node instanceof SqlNodeList list) {
      list.forEach(item -> rewrite(item, topics));
    }
    if (node instanceof SqlWithItem item) {
      localNames.add(item.name.getSimple());
    }
  }

  private void rewriteFrom(@Nullable SqlNode from, TopicReferences topics) {
    if (from instanceof SqlJoin join) {
      rewriteFrom(join.getLeft(), topics);
      rewriteFrom(join.getRight(), topics);
    } else if (from instanceof SqlCall call && call.isA(AROUND_A_TABLE)) {
      rewriteFrom(call.operand(0), topics);
    } else if (from instanceof SqlIdentifier name
        && !(name.isSimple() && localNames.contains(name.getSimple()))) {
      topics.addHeaders(name);
    }
  }
}
