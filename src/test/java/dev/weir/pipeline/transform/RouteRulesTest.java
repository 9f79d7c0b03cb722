package dev.weir.pipeline.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.transform.RouteRules.Mode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A slash separates the parts of an id here, so that a dot can be seen to be part of a name. */
class RouteRulesTest {
  private static TableId id(String slashed) {
    return TableId.of(slashed.split("/", -1));
  }

  private static RouteRule route(String source, String sink) {
    return new RouteRule(source, Origin.NOWHERE, sink, "<>", Origin.NOWHERE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          logs;                ods.all;         logs;        ods/all
          logs;                ods.all;         logs2;       logs2
          logs;                ods.all;         Logs;        Logs
          shop.\\.*;           ods.s_<>;        shop/users;  ods/s_users
          shop.\\.*;           ods.<>;          users;       users
          \\.*.\\.*;           ods.<>;          logs;        ods/logs
          \\.*.(\\.*);         ods.$1;          logs;        ods/logs
          a, b;                ods.<>;          b;           ods/b
          db_(\\d{1,2}).(\\w+); ods.$2_$1;      db_07/t;     ods/t_07
          (\\.*);              $1_copy;         shop/users;  shop/users_copy
          app.logs;            ods.<>;          app.logs;    ods/app.logs
          app.logs;            ods.<>;          app_logs;    app_logs
          app\\.logs;          ods.l;           app.logs;    ods/l
          app\\\\.logs;        ods.l;           app.logs;    ods/l
          app[.]logs;          ods.l;           app.logs;    ods/l
          `app.logs`;          ods.`app.l`;     app.logs;    ods/app.l
          a.b.c.d.e;           ods.l;           a.b.c.d.e;   ods/l
          app.(\\.*);          ods.$1;          app.eu.logs; ods/eu.logs
          """)
  void routes(String source, String sink, String table, String target) {
    assertThat(new RouteRules(List.of(route(source, sink)), Mode.ALL_MATCH).targets(id(table)))
        .containsExactly(id(target));
  }

  @Test
  void everyMatchOrOnlyTheFirstApplies() {
    var rules = List.of(route("t", "a.x"), route("\\.*", "b.x"), route("t", "a.x"));

    assertThat(new RouteRules(rules, Mode.ALL_MATCH).targets(id("t")))
        .containsExactly(id("a/x"), id("b/x"));
    assertThat(new RouteRules(rules, Mode.FIRST_MATCH).targets(id("t"))).containsExactly(id("a/x"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          \\.*.\\.*;  logs;      true
          \\.*.\\.*;  db/t;      true
          \\.*.\\.*;  db/s/t;    false
          \\.*.\\.*;  a.b.c.d;   true
          DB.T;       db/t;      true
          db.a|b;     db/b;      true
          db.a, db.b; db/b;      true
          app.logs;   app.logs;  true
          app.logs;   logs;      false
          app.\\.*;   other;     false
          t;          db/t;      false
          """)
  void transformsMatchPartByPart(String pattern, String table, boolean matches) {
    assertThat(TablePattern.parse(pattern, Origin.NOWHERE).matches(id(table))).isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          logs-.*; ods.t;   write `\\.*` for any name
          (a;      ods.t;   a bracket
          a{;      ods.t;   not a regular expression
          a;       ods.$1;  `$1` needs a group
          a;       ods.;    one to three parts
          a;       a.b.c.d; one to three parts
          """)
  void refuses(String source, String sink, String message) {
    assertThatThrownBy(() -> route(source, sink)).hasMessageContaining(message);
  }
}
