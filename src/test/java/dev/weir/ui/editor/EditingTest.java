package dev.weir.ui.editor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.catalog.Column;
import dev.weir.catalog.TableName;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.queries.Names;
import dev.weir.queries.Namespace;
import dev.weir.sql.Lexer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EditingTest {
  private static final TableName ORDERS = new TableName("shop", "kafka", "orders");
  private static final TableName PAYMENTS = new TableName("shop", "kafka", "pay.events-v2");

  private static final Names NAMES =
      new Names() {
        @Override
        public List<String> catalogs() {
          return List.of("shop");
        }

        @Override
        public List<String> databases(String catalog) {
          return List.of("kafka");
        }

        @Override
        public List<String> tables(String catalog, String database) {
          return List.of(ORDERS.table(), PAYMENTS.table());
        }

        @Override
        public List<Column> columns(TableName table) {
          if (table.equals(ORDERS)) {
            return List.of(new Column("value_price", "DOUBLE"), new Column("partition", "INT"));
          } else if (table.equals(PAYMENTS)) {
            return List.of(new Column("value_unit price", "INT"));
          }
          throw new ProblemException("No such table.");
        }

        @Override
        public List<TableName> tablesAtHand() {
          return List.of(ORDERS, PAYMENTS);
        }
      };

  /** The text after the first suggestion at the | is taken. */
  private static String complete(String marked, Namespace namespace) {
    String sql = marked.replace("|", "");
    Completer.Offer offer =
        new SqlCompleter(NAMES, namespace, List.of("JSON_QUOTE"))
            .complete(sql, marked.indexOf('|'));
    return offer.suggestions().isEmpty()
        ? "nothing"
        : sql.substring(0, offer.start())
            + offer.suggestions().get(0).insert()
            + sql.substring(offer.end());
  }

  @Test
  void completesWhatFitsAndQuotesWhereNeeded() {
    Map<String, String> cases = new LinkedHashMap<>();
    cases.put("sel|", "SELECT");
    cases.put("SELECT json_quo|", "SELECT JSON_QUOTE");
    cases.put("SELECT pri| FROM orders", "SELECT value_price FROM orders");
    cases.put("SELECT part| FROM kafka.orders", "SELECT `partition` FROM kafka.orders");
    cases.put("FROM pay|", "FROM `pay.events-v2`");
    cases.put("FROM `pay.e|`", "FROM `pay.events-v2`");
    cases.put("FROM sh|", "FROM shop");
    cases.put("FROM shop.|", "FROM shop.kafka");
    cases.put("FROM shop.kafka.o|", "FROM shop.kafka.orders");
    cases.put(
        "SELECT p.| FROM orders o, `pay.events-v2` AS p",
        "SELECT p.`value_unit price` FROM orders o, `pay.events-v2` AS p");
    cases.put("SELECT value_p| FROM missing; SELECT 1 FROM orders", "nothing");
    cases.put("SELECT 'sel|", "nothing");
    cases.put("-- sel|", "nothing");
    cases.forEach(
        (typed, expected) ->
            assertThat(complete(typed, new Namespace("shop", "kafka"))).isEqualTo(expected));
    assertThat(complete("FROM ord|", Namespace.DEFAULT)).isEqualTo("FROM shop.kafka.orders");
  }

  @Test
  void togglingACommentTwiceGivesTheTextBack() {
    String block = "  SELECT a\n\n    -- note\n  FROM t";
    String commented = LineEdits.toggleComment(block, "--");
    assertThat(commented).isEqualTo("  -- SELECT a\n\n  --   -- note\n  -- FROM t");
    assertThat(LineEdits.toggleComment(commented, "--")).isEqualTo(block);
  }

  @Test
  void bracketsInStringsDoNotCount() {
    String sql = "f(')', (a[1]))";
    assertThat(Brackets.around(sql, Lexer.tokens(sql), 2)).containsExactly(1, 13);
    assertThat(Brackets.around(sql, Lexer.tokens(sql), 12)).containsExactly(9, 11);
    assertThat(Brackets.around(sql, Lexer.tokens(sql), 4)).isEmpty();
  }

  @Test
  void aReplacementIsTextUnlessTheSearchIsAPattern() {
    var go = new Cancellation();
    assertThat(new TextSearch("a.", false, false).replace("x A. ab a.", 0, 10, "$1", go))
        .contains(new TextSearch.Edit(2, 10, "$1 ab $1"));
    assertThat(new TextSearch("a(.)", true, true).replace("a1 a2 a3", 3, 5, "$1", go))
        .contains(new TextSearch.Edit(3, 5, "2"));
    assertThatThrownBy(() -> new TextSearch("(", true, true).find("", go))
        .isInstanceOf(ProblemException.class);
  }
}
