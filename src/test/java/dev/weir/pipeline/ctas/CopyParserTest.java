package dev.weir.pipeline.ctas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.sql.Quoting;
import dev.weir.sql.Script;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CopyParserTest {
  private static final List<String> GAPS =
      List.of(" ", "\r\n", "\t", " /* AS TABLE; */ ", " -- END;\n");
  private static final List<String> TEXTS =
      List.of("a", "it's", "x`y", "a.b", "*/;", " AS TABLE ", "語", ")", "--");
  private static final List<String> EXPRESSIONS =
      List.of(
          "1",
          "first",
          "f(a, (b))",
          "CASE WHEN a THEN 'x, FIRST' END",
          "CAST(`after` AS DECIMAL(5, 2))",
          "ARRAY[1, 2]");

  @Property(seed = "4", tries = 500)
  void readsBackWhatWasWrittenHoweverItIsSpaced(@ForAll Random random) {
    String table = pick(random, TEXTS);
    String value = pick(random, TEXTS);
    String expression = pick(random, EXPRESSIONS);
    String sql = statement(random, table, value, expression);

    List<Copy> copies = CopyParser.parse(sql);

    Copy copy = copies.get(0);
    assertThat(copy.target().parts()).containsExactly("Db", table);
    assertThat(copy.source().parts()).containsExactly(table);
    assertThat(copy.comment()).isEqualTo(value);
    assertThat(copy.partitionKeys().names()).containsExactly(value);
    assertThat(copy.with().values()).isEqualTo(Map.of(table, value));
    assertThat(copy.hints().values()).isEqualTo(Map.of(value, table));
    assertThat(copy.added())
        .extracting(column -> column.value().sql())
        .containsExactly(expression, expression);
    assertThat(copy.added().get(0).first()).isTrue();
    assertThat(copy.added().get(1).after()).isEqualTo(table);
    assertThat(copies.stream().skip(1))
        .allMatch(
            database ->
                database.tables().has("ab")
                    && !database.tables().has("ax")
                    && !database.tables().has("ca"));
    assertThat(Script.split(sql)).hasSize(1);
  }

  @Property(seed = "4", tries = 2000)
  void aDamagedStatementIsReadOrRefusedAtAPlaceInIt(@ForAll Random random) {
    String whole =
        statement(random, pick(random, TEXTS), pick(random, TEXTS), pick(random, EXPRESSIONS));
    int from = random.nextInt(whole.length());
    String sql =
        whole.substring(0, from)
            + whole.substring(Math.min(whole.length(), from + (1 << random.nextInt(10))));
    try {
      assertThat(CopyParser.parse(sql))
          .allSatisfy(copy -> assertThat(copy.textWith("a", "b")).containsIgnoringCase("create"));
    } catch (Span.Fault fault) {
      assertThat(fault.span().start()).isBetween(0, fault.span().end() - 1);
      assertThat(fault.span().end()).isLessThanOrEqualTo(sql.length());
    }
  }

  private static String statement(Random random, String table, String value, String expression) {
    String name = Quoting.name(table);
    String hint = "/*+ OPTIONS(%s=%s) */".formatted(Quoting.literal(value), Quoting.literal(table));
    String copy =
        spaced(
            random,
            "CREATE",
            "TABLE",
            "IF",
            "NOT",
            "EXISTS",
            "Db",
            ".",
            name,
            "COMMENT",
            Quoting.literal(value),
            "PARTITIONED",
            "BY",
            "(",
            Quoting.name(value),
            ")",
            "WITH",
            "(",
            Quoting.literal(table),
            "=",
            Quoting.literal(value),
            ")",
            "AS",
            "TABLE",
            name,
            hint,
            "ADD",
            "COLUMN",
            "(",
            "x",
            "AS",
            expression,
            "FIRST",
            ",",
            "y",
            "AS",
            expression,
            "AFTER",
            name,
            ")");
    String database =
        "CREATE DATABASE IF NOT EXISTS d AS DATABASE k.kafka INCLUDING TABLE 'a.|c' EXCLUDING TABLE '.x'";
    return switch (random.nextInt(3)) {
      case 0 -> copy;
      case 1 -> spaced(random, "BEGIN", "STATEMENT", "SET", ";", copy, ";", database, ";", "END");
      default ->
          spaced(
              random, "EXECUTE", "STATEMENT", "SET", "BEGIN", copy, ";", database, ";", "END", ";");
    };
  }

  private static String spaced(Random random, String... words) {
    return Stream.of(words)
        .map(
            word ->
                word.matches("[A-Z]+") && random.nextBoolean()
                    ? word.toLowerCase(Locale.ROOT)
                    : word)
        .map(word -> pick(random, GAPS) + word)
        .collect(Collectors.joining());
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Example
  void otherStatementsAreLeftToFlink() {
    assertThat(
            List.of(
                "CREATE TABLE t AS SELECT 'AS TABLE' FROM s -- AS TABLE",
                "CREATE VIEW v AS TABLE t",
                "SELECT * FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(at), INTERVAL '1' DAY))",
                "BEGIN STATEMENT SET; INSERT INTO a SELECT 1; END"))
        .allSatisfy(sql -> assertThat(CopyParser.parse(sql)).isEmpty());
  }
}
