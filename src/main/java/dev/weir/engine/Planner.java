package dev.weir.engine;

import dev.weir.connector.kafka.TopicTableFactory;
import dev.weir.planner.ExactLiterals;
import dev.weir.planner.TextAsBytes;
import dev.weir.problem.ProblemException;
import java.util.List;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlNode;
import org.apache.flink.sql.parser.ddl.SqlReplaceTableAs;
import org.apache.flink.sql.parser.dml.RichSqlInsert;
import org.apache.flink.sql.parser.dml.SqlBeginStatementSet;
import org.apache.flink.sql.parser.dml.SqlEndStatementSet;
import org.apache.flink.sql.parser.dml.SqlExecute;
import org.apache.flink.sql.parser.dml.SqlStatementSet;
import org.apache.flink.sql.parser.dql.SqlRichExplain;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.operations.ExplainOperation;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.StatementSetOperation;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.operations.SqlNodeToOperationConversion;
import org.apache.flink.table.planner.parse.ExtendedParser;

/** Flink's parser and planner for one plan of one statement. */
record Planner(TableEnvironmentInternal tables, PlannerBase flink, TopicTableFactory topics) {
  static final String UNSUPPORTED = "Weir does not run this kind of statement.";

  CatalogManager catalogs() {
    return tables.getCatalogManager();
  }

  /** Checks the syntax only. */
  List<SqlNode> parseTree(String statement) {
    return flink.createFlinkPlanner().parser().parseSqlList(statement).getList();
  }

  Operation parse(String statement) {
    return ExtendedParser.INSTANCE
        .parse(statement)
        .orElseGet(() -> parse(statement, new TextAsBytes(), new HeaderReferences()));
  }

  private Operation parse(String statement, TextAsBytes comparisons, HeaderReferences headers) {
    List<SqlNode> nodes = parseTree(statement);
    List<SqlNode> trees = nodes.stream().map(Planner::walkable).toList();
    trees.forEach(ExactLiterals::rewrite);
    trees.forEach(comparisons::rewrite);
    try {
      TopicReferences references = new TopicReferences(catalogs(), flink.createFlinkPlanner());
      trees.forEach(references::rewrite);
      headers.rewrite(trees, references);
      return headers.hidingFromStar(tables.getConfig(), () -> convert(nodes));
    } catch (ValidationException | CalciteContextException e) {
      if (comparisons.learnFrom(e) || headers.learnFrom(e)) {
        return parse(statement, comparisons, headers);
      }
      throw e;
    }
  }

  ObjectIdentifier qualify(String name) {
    return catalogs().qualifyIdentifier(tables.getParser().parseIdentifier(name));
  }

  /** A job, if the operation has one, is submitted and not awaited. */
  TableResultInternal execute(Operation operation) {
    return tables.executeInternal(operation);
  }

  private Operation convert(List<SqlNode> nodes) {
    if (nodes.get(0) instanceof SqlBeginStatementSet) {
      if (nodes.size() < 3 || !(nodes.get(nodes.size() - 1) instanceof SqlEndStatementSet)) {
        throw new ProblemException(
            "BEGIN STATEMENT SET must be followed by INSERT statements, and then END.");
      }
      return new StatementSetOperation(
          nodes.subList(1, nodes.size() - 1).stream().map(this::convertInsert).toList());
    } else if (nodes.size() > 1) {
      throw new ProblemException("This is more than one statement. Run them one at a time.");
    }
    return convert(nodes.get(0));
  }

  /** Flink's node for REPLACE TABLE throws when it is asked for its operands. */
  private static SqlNode walkable(SqlNode statement) {
    return statement instanceof SqlReplaceTableAs replace ? replace.getAsQuery() : statement;
  }

  private ModifyOperation convertInsert(SqlNode node) {
    if (convert(node) instanceof ModifyOperation insert) {
      return insert;
    }
    throw new ProblemException("A statement set holds only INSERT statements.");
  }

  private Operation convert(SqlNode node) {
    if (node instanceof SqlExecute execute) {
      return convert(execute.getStatement());
    } else if (node instanceof SqlStatementSet set) {
      return new StatementSetOperation(set.getInserts().stream().map(this::convertInsert).toList());
    } else if (node instanceof SqlRichExplain explain
        && (explain.getStatement() instanceof RichSqlInsert
            || explain.getStatement() instanceof SqlStatementSet)) {
      return new ExplainOperation(convert(explain.getStatement()), explain.getExplainDetails());
    } else if (node instanceof RichSqlInsert insert) {
      return new TopicInserts(this, topics)
          .convert(insert, this::convertInFlink)
          .orElseGet(() -> convertInFlink(node));
    }
    return convertInFlink(node);
  }

  private Operation convertInFlink(SqlNode node) {
    return SqlNodeToOperationConversion.convert(flink.createFlinkPlanner(), catalogs(), node)
        .orElseThrow(() -> new ProblemException(UNSUPPORTED));
  }
}
