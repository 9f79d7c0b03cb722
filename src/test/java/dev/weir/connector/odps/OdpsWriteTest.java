package dev.weir.connector.odps;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.testing.LoopbackHttp.Reply;
import dev.weir.testing.TestSql;
import dev.weir.testing.odps.OdpsServer;
import dev.weir.testing.odps.StoredTable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OdpsWriteTest extends OdpsSqlTest {
  @Test
  void aTopicJoinsADimensionIntoAPartitionedTable() {
    server
        .addTable("shop.users", "id bigint, name string", "ds string")
        .put("ds=1", List.of(7, "old"))
        .put("ds=2", List.of(7, "Ada"));
    StoredTable target = events();
    String topic = TestSql.topic("{'user': 7, 'day': 'mon'}", "{'user': 8, 'day': 'tue'}");
    sql.run(
        """
        INSERT INTO events /*+ OPTIONS('partition' = 'ds,hh=09') */
        SELECT l.value_user, r.name, l.value_day, '09' FROM (SELECT *, PROCTIME() AS proc_time FROM k.kafka.%s) AS l
        LEFT JOIN users /*+ OPTIONS('partition' = 'max_pt()', 'cache' = 'ALL') */ FOR SYSTEM_TIME AS OF l.proc_time AS r
        ON l.value_user = r.id""",
        topic);
    assertThat(target.contents()).containsExactly("ds=mon,hh=09[7, Ada]", "ds=tue,hh=09[8, null]");
  }

  @Test
  void aFailedInsertLeavesNothingVisible() {
    numbers(30_000);
    StoredTable target = events("ds=1,hh=1");
    assertThat(
            failure(
                "INSERT OVERWRITE events /*+ OPTIONS('batchSize' = '1000') */ SELECT n, note, IF(n = 29999, 'a/b', '1'), '1' FROM numbers"))
        .contains("Partition key `ds` cannot be 'a/b'");
    assertThat(server.requests()).anyMatch(BLOCK);
    assertThat(target.contents()).containsExactly("ds=1,hh=1[1, n1]");
  }

  @Test
  void repeatedRequestsDoubleNothing() {
    numbers(30_000);
    StoredTable target = server.addTable("shop.target", "n bigint", "");
    server.fail(BLOCK, 3, 429, "FlowExceeded");
    server.intercept(BLOCK, 1, answer -> lose(answer.get()));
    server.intercept(COMMIT, 1, answer -> lose(answer.get()));
    sql.run(
        "INSERT INTO target /*+ OPTIONS('batchSize' = '20000', 'numFlushThreads' = '2', 'compressAlgorithm' = 'zlib') */ SELECT n FROM numbers");
    assertThat(Set.copyOf(target.contents())).hasSameSizeAs(target.contents()).hasSize(30_000);
    assertThat(server.requests().stream().filter(COMMIT)).hasSize(1);
  }

  private static Reply lose(Reply unusedAnswer) {
    return new Reply(502, "<html>Bad gateway</html>");
  }

  @Test
  void throttlingThatNeverEndsIsAnError() {
    server.addTable("shop.target", "n bigint", "");
    server.fail(
        COMMIT.or(request -> request.path().endsWith("/streams")),
        Integer.MAX_VALUE,
        429,
        "FlowExceeded");
    String insert =
        "INSERT INTO target /*+ OPTIONS('requestTimeoutMs' = '400', 'retryTimes' = '0', 'useStreamTunnel' = '%s') */ VALUES (1)";
    assertThat(failure(insert.formatted(false))).contains("keeps throttling");
    assertThat(failure(insert.formatted(true))).contains("no answer came in time");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLiveInsertShowsItsRowsWithoutCheckpoints(boolean streamed) {
    StoredTable target = events();
    String topic = TestSql.topic("{'id': 1}");
    sql.session().setLive(true);
    TestSql.Result live =
        sql.start(
            "INSERT INTO events /*+ OPTIONS('flushIntervalMs' = '100', 'useStreamTunnel' = '"
                + streamed
                + "') */ SELECT value_id, 'x', 'a', 'b' FROM k.kafka.%s",
            topic);
    await().until(() -> target.contents().size() == 1);
    TestSql.send(topic, "{'id': 2}");
    await().until(() -> target.contents().size() >= 2);
    stop(live);
    assertThat(target.contents()).containsExactly("ds=a,hh=b[1, x]", "ds=a,hh=b[2, x]");
  }

  @Test
  void timesKeepTheirMeaningInAnyZone() {
    StoredTable target =
        server.addTable("shop.times", "wall datetime, instant datetime, plain timestamp_ntz", "");
    TimeZone original = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    try {
      sql.run(
          "INSERT INTO times SELECT TIMESTAMP '1970-01-01 08:00:01', TO_TIMESTAMP_LTZ(2000, 3), TO_TIMESTAMP_LTZ(0, 3)");
      assertThat(target.contents()).containsExactly("[1000, 2000, 1969-12-31T19:00:00Z]");
      assertThat(rows("SELECT * FROM times"))
          .containsExactly("1970-01-01 08:00:01|1970-01-01 08:00:02|1969-12-31 19:00:00");
    } finally {
      TimeZone.setDefault(original);
    }
    assertThat(failure("INSERT INTO times (wall) VALUES (TIMESTAMP '1988-04-17 02:30:00')"))
        .contains("Asia/Shanghai skip");
  }

  @Test
  void whatWouldStoreWrongRowsIsRefused() {
    StoredTable target = events();
    server.addTable("shop.narrow", "v varchar(2), j json", "");
    server.addTable("shop.prices", "d decimal(5,2)", "");
    assertThat(failure("INSERT INTO prices SELECT 1000")).contains("does not fit column `d`");
    assertThat(failure("INSERT INTO narrow SELECT 'abc', '1'")).contains("does not fit column `v`");
    assertThat(failure("INSERT INTO narrow VALUES ('abc', '1')"))
        .contains("does not fit column `v`");
    assertThat(failure("INSERT INTO narrow VALUES ('ab', '{')"))
        .contains("does not fit column `j`");
    assertThat(
            failure(
                "INSERT INTO events /*+ OPTIONS('partition' = 'ds=1,hh=1') */ VALUES (1, 'a', '2', '1')"))
        .contains("says '1'");
    assertThat(
            failure(
                "INSERT INTO events /*+ OPTIONS('dynamicPartitionLimit' = '1') */ VALUES (1, 'a', '1', '1'), (1, 'a', '2', '1')"))
        .contains("Too many dynamic partitions");
    assertThat(
            failure(
                "INSERT INTO events /*+ OPTIONS('enableUpsert' = 'true') */ VALUES (1, 'a', '1', '1')"))
        .contains("only appends");
    sql.session().setLive(true);
    assertThat(
            failure("INSERT INTO events SELECT COUNT(*), name, '1', '1' FROM events GROUP BY name"))
        .contains("updates or deletes rows");
    assertThat(failure("INSERT OVERWRITE events VALUES (1, 'a', '1', '1')"))
        .contains("Turn Live off");
    assertThat(target.contents()).isEmpty();
  }

  @Test
  void noCastOnTheWayChangesAValue() {
    StoredTable target =
        server.addTable(
            "shop.wide",
            "d decimal(38,18), a array<decimal(5,2)>, m map<string,varchar(2)>, r struct<t:datetime>",
            "");
    Map.of(
            "CAST('1000000000000000000000' AS DECIMAL(38, 0))",
            "d",
            "1e30",
            "d",
            "ARRAY[1000.5]",
            "a",
            "MAP['k', 'abc']",
            "m")
        .forEach(
            (value, column) ->
                assertThat(failure("INSERT INTO wide (%s) SELECT %s".formatted(column, value)))
                    .contains("does not fit column `" + column + "`"));

    sql.run("SET 'table.local-time-zone' = 'America/New_York'");
    sql.run(
        "INSERT INTO wide SELECT 0.1e0, ARRAY[1.005, NULL], MAP['k', 'ab'], ROW(TO_TIMESTAMP_LTZ(7, 3))");

    assertThat(target.contents())
        .containsExactly("[0.100000000000000000, [1.01, null], {k=ab}, [7]]");
    sql.run(
        "CREATE TEMPORARY TABLE own (d DOUBLE) WITH ('connector' = 'odps', 'project' = 'shop', 'tableName' = 'wide', 'endpoint' = '%s', 'accessId' = '%s', 'accessKey' = '%s')"
            .formatted(server.endpoint(), OdpsServer.ACCESS_ID, OdpsServer.ACCESS_KEY));
    assertThat(rows("SELECT d FROM own")).containsExactly("0.1");
  }

  @Test
  void aCopyKeepsTextThatIsNotUtf8() {
    String gbk = "\u00d6\u00d0\u00ce\u00c4";
    server
        .addTable("shop.legacy", "s string", "")
        .put("", List.of((Object) gbk.getBytes(ISO_8859_1)));
    server.addTable("shop.target", "s string", "");

    sql.run("INSERT INTO target /*+ OPTIONS('compressAlgorithm' = 'RAW') */ SELECT s FROM legacy");

    assertThat(
            server.requests().stream()
                .filter(BLOCK)
                .map(block -> new String(block.bytes(), ISO_8859_1)))
        .singleElement()
        .asString()
        .contains(gbk);
  }

  @Test
  void anOverwriteThatNamesTwoPartitionsEmptiesNeither() {
    StoredTable target = events("ds=1,hh=1");

    assertThat(
            failure(
                "INSERT OVERWRITE events /*+ OPTIONS('partition' = 'ds=1,hh=1') */ PARTITION (ds = '2', hh = '1') SELECT id, name FROM events WHERE id > 9"))
        .contains("PARTITION says `ds` = '2'");
    assertThat(target.contents()).hasSize(1);
  }
}
