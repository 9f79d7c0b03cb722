package dev.weir.connector.odps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.result.ByteSize;
import dev.weir.testing.LoopbackHttp.Reply;
import dev.weir.testing.TestSql;
import dev.weir.testing.odps.StoredTable;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OdpsReadTest extends OdpsSqlTest {
  private static final String TOTALS = "SELECT COUNT(n), SUM(n) FROM numbers";

  @Test
  void aScanIsSplitAndFetchesOnlyWhatItNeeds() {
    numbers(30_000);
    sql.run("SET 'parallelism.default' = '2'");
    assertThat(rows("SELECT COUNT(*) FROM numbers")).containsExactly("30000");
    assertThat(server.rowsServed()).isZero();
    assertThat(rows("SELECT n FROM numbers LIMIT 3")).containsExactly("1", "2", "3");
    assertThat(server.rowsServed()).isEqualTo(3);
    assertThat(rows(TOTALS)).containsExactly("30000|450015000");
    assertThat(server.requests().stream().filter(DOWNLOAD))
        .hasSize(3)
        .allMatch(request -> request.get("columns").equals("n"));
  }

  @Test
  void whereAndTheOptionChoosePartitions() {
    events("ds=01,hh=1", "ds=01,hh=2", "ds=02,hh=1", "ds=02.done,hh=1", "ds=11,hh=1");
    assertThat(rows("SELECT id FROM events WHERE SUBSTR(ds, 2) = '1' AND hh <> '2' AND id > 0"))
        .containsExactlyInAnyOrder("1", "5");
    assertThat(server.rowsServed()).isEqualTo(2);
    assertThat(rows("SELECT id FROM events /*+ OPTIONS('partition' = 'ds=0*') */ WHERE hh = '1'"))
        .containsExactlyInAnyOrder("1", "3");
    assertThat(
            rows(
                "SELECT hh, name FROM events /*+ OPTIONS('partition' = 'max_pt()') */ WHERE ds < '11'"))
        .isEmpty();
    long served = server.rowsServed();
    assertThat(rows("SELECT COUNT(*) FROM events")).containsExactly("4");
    assertThat(rows("SELECT COUNT(*) FROM events WHERE ds = '01'")).containsExactly("2");
    assertThat(rows("SELECT DISTINCT hh FROM events")).containsExactlyInAnyOrder("1", "2");
    assertThat(server.rowsServed()).isEqualTo(served);

    String limited = "SELECT id FROM events /*+ OPTIONS('maxPartitionCount' = '2') */";
    assertThat(failure(limited)).contains("would read 4 partitions", "WHERE on ds, hh");
    assertThat(rows(limited + " WHERE ds = '01'")).hasSize(2);
    assertThat(rows(limited + " LIMIT 3")).hasSize(3);
  }

  @Test
  void aLargeScanSaysItsSizeFirst() {
    events("ds=1,hh=1", "ds=2,hh=1").bytesPerRow = 3L << 30;
    assertThat(sql.run("SELECT id FROM events WHERE ds = '1'").remarks())
        .contains("1 of 2 columns from up to " + ByteSize.text(3L << 30));
    assertThat(sql.run("SELECT id FROM events LIMIT 1").remarks()).doesNotContain("GB");
  }

  @Test
  void aReadGoesOnWhereItWasBrokenOff() {
    numbers(9000);
    server.cutShort(2);
    server.fail(DOWNLOAD, 6, 429, "FlowExceeded");
    server.intercept(
        DOWNLOAD,
        1,
        answer -> {
          Reply reply = answer.get();
          server.expireSessions();
          return reply;
        });
    server.intercept(DOWNLOAD, 2, answer -> answer.get().brokenOff());
    server.fail(request -> request.has("downloads"), 1, 500, "InternalServerError");
    assertThat(rows(TOTALS)).containsExactly("9000|40504500");
    assertThat(server.requests().stream().filter(request -> request.has("downloads"))).hasSize(3);
  }

  @Test
  void aReadThatCannotBeCompleteFails() {
    StoredTable table = numbers(100);
    server.cutShort(Integer.MAX_VALUE);
    assertThat(failure(TOTALS)).contains("stopped at row 99 of 100");

    for (boolean expired : List.of(false, true)) {
      server.cutShort(1);
      server.intercept(
          DOWNLOAD,
          1,
          answer -> {
            Reply reply = answer.get();
            table.replace("", table.rows(""));
            if (expired) {
              server.expireSessions();
            }
            return reply;
          });
      assertThat(failure(TOTALS)).contains("changed while it was being read");
    }
  }

  @Test
  void valuesAreExactAndTimesAreInTheProjectsZone() {
    Instant noon = Instant.parse("2024-07-01T12:00:00.123456789Z");
    server.addProject("paris", Map.of("odps.sql.timezone", "Europe/Paris"));
    for (String project : List.of("shop", "paris")) {
      server
          .addTable(
              project + ".t",
              "d datetime, t timestamp, n timestamp_ntz, j json, v varchar(9), low bigint, old decimal, i interval_day_time",
              "")
          .put(
              "",
              Arrays.asList(
                  noon.toEpochMilli(),
                  noon,
                  noon,
                  "{\"a\": 1.0}",
                  "é",
                  Long.MIN_VALUE,
                  "1" + "0".repeat(30),
                  null));
    }
    assertThat(rows("SELECT d, t, n, j, v, low FROM t"))
        .containsExactly(
            "2024-07-01 20:00:00.123|2024-07-01 20:00:00.123456789|2024-07-01 12:00:00.123456789|{\"a\": 1.0}|é|-9223372036854775808");
    assertThat(rows("SELECT d FROM paris.t")).containsExactly("2024-07-01 14:00:00.123");
    assertThat(rows("SELECT d FROM t /*+ OPTIONS('timeZone' = 'UTC') */"))
        .containsExactly("2024-07-01 12:00:00.123");
    assertThat(failure("SELECT i FROM t")).contains("INTERVAL_DAY_TIME, which Weir cannot read");
    assertThat(failure("SELECT `old` FROM t")).contains("does not fit DECIMAL(38, 18)");
    sql.run("CREATE TEMPORARY TABLE own (x INT) LIKE t");
    assertThat(failure("SELECT x FROM own")).contains("has no column `x`");
  }

  @Test
  void anIncrementalReadGoesLiveAndFindsLatePartitions() {
    StoredTable table = events("ds=1,hh=1", "ds=2,hh=1", "ds=4,hh=1").put("ds=5,hh=1");
    TestSql.Result live =
        sql.start(
            "SELECT id FROM events /*+ OPTIONS('startPartition' = 'ds=2', 'subscribeIntervalInSec' = '1') */ WHERE hh = '1'",
            "");
    await().until(() -> live.rows().size() == 2);
    table.put("ds=3,hh=1", List.of(7, "late")).put("ds=5,hh=1", List.of(8, "filled"));
    await().until(() -> live.rows().size() >= 4);
    stop(live);
    assertThat(live.rows()).containsExactlyInAnyOrder("2", "3", "7", "8");
    assertThat(live.remarks()).contains("runs live");
  }

  @Test
  void anIncrementalReadResumesFromItsCheckpoint() {
    StoredTable source = events("ds=1,hh=1");
    StoredTable target = server.addTable("shop.target", "id bigint", "");
    sql.run("SET 'execution.checkpointing.interval' = '100 ms'");
    sql.run("SET 'restart-strategy.type' = 'fixed-delay'");
    sql.run("SET 'restart-strategy.fixed-delay.delay' = '10 ms'");
    TestSql.Result live =
        sql.start(
            "INSERT INTO target SELECT id FROM events /*+ OPTIONS('startPartition' = 'ds=1', 'subscribeIntervalInSec' = '1') */",
            "");
    await().until(() -> target.contents().size() == 1);
    // A second commit proves that the checkpoint of the first was completed.
    source.put("ds=2,hh=1", List.of(2, "b"));
    await().until(() -> target.contents().size() == 2);
    server.fail(request -> request.has("downloads"), 1, 400, "InvalidArgument");
    source.put("ds=3,hh=1", List.of(3, "c"));
    await().until(() -> target.contents().contains("[3]"));
    stop(live);
    assertThat(target.contents()).containsOnlyOnce("[1]", "[3]");
  }

  @Test
  void anIncrementalReadMaySkipWhatChangesUnderIt() {
    StoredTable table = events("ds=1,hh=1", "ds=2,hh=1");
    server.intercept(
        DOWNLOAD,
        1,
        answer -> {
          table.put("ds=1,hh=1", List.of(9, "more"));
          return answer.get();
        });
    TestSql.Result live =
        sql.start(
            "SELECT id FROM events /*+ OPTIONS('startPartition' = 'ds=1', 'modifiedTableOperation' = 'SKIP') */",
            "");
    await().until(() -> !live.rows().isEmpty());
    stop(live);
    assertThat(live.rows()).containsExactly("2");
  }

  @Test
  void aLookupHeedsAConditionOnItsPartitions() {
    events("ds=1,hh=1", "ds=2,hh=1").put("ds=2,hh=1", List.of(1, "second"));
    assertThat(
            rows(
"""
SELECT r.name FROM (SELECT id, PROCTIME() AS t FROM (VALUES (CAST(1 AS BIGINT)), (5)) AS v(id)) AS l
JOIN events FOR SYSTEM_TIME AS OF l.t AS r ON l.id = r.id AND r.ds = '2'"""))
        .containsExactly("second");
  }

  @Test
  void likeAddsAWatermark() {
    server
        .addTable("shop.clicks", "ts datetime", "")
        .put("", List.of(0), List.of(500), List.of(61_000));
    sql.run("CREATE TEMPORARY TABLE timed (WATERMARK FOR ts AS ts) LIKE clicks");
    sql.session().setLive(true);
    assertThat(
            rows(
                "SELECT window_start, COUNT(*) FROM TUMBLE(TABLE timed, DESCRIPTOR(ts), INTERVAL '1' MINUTE) GROUP BY window_start, window_end"))
        .containsExactly("1970-01-01 08:00:00|2", "1970-01-01 08:01:00|1");
  }

  @Test
  void aLookupIsLimitedAndReloaded() {
    StoredTable table =
        events("ds=1,hh=1", "ds=2,hh=1")
            .put("ds=2,hh=1", List.of(2, "twin"), Arrays.asList(null, "no key"));
    String topic = TestSql.topic("{'id': 2}", "{'id': 1}", "{'id': null}");
    String join =
        """
        SELECT l.value_id, r.name FROM (SELECT *, PROCTIME() AS proc_time FROM k.kafka.%s) AS l
        LEFT JOIN events /*+ OPTIONS('partition' = 'max_pt()', 'cache' = 'ALL', MORE) */ FOR SYSTEM_TIME AS OF l.proc_time AS r
        ON l.value_id = r.id""";
    assertThat(sql.failure(join.replace("MORE", "'cacheSize' = '2'"), topic))
        .hasMessageContaining("'cacheSize' allows 2");
    assertThat(server.rowsServed()).isZero();
    assertThat(sql.rows(join.replace("MORE", "'cacheSize' = '3'"), topic))
        .containsExactlyInAnyOrder("2|n2", "2|twin", "1|NULL", "NULL|NULL");
    assertThat(server.rowsServed()).isEqualTo(3);

    sql.session().setLive(true);
    TestSql.Result live = sql.start(join.replace("MORE", "'cacheTTLMs' = '1'"), topic);
    await().until(() -> live.rows().size() == 4);
    table.put("ds=3,hh=1", List.of(1, "new"));
    await()
        .until(
            () -> {
              TestSql.send(topic, "{'id': 1}");
              return live.rows().contains("1|new");
            });
    stop(live);
  }

  @Test
  void aNameEndingInDoneIsAMarkerOnlyBesideItsTwin() {
    events("ds=1,hh=1", "ds=1.done,hh=1", "ds=job.done,hh=1");

    assertThat(rows("SELECT id FROM events")).containsExactlyInAnyOrder("1", "3");
    assertThat(rows("SELECT id FROM events /*+ OPTIONS('partition' = 'max_pt()') */"))
        .containsExactly("1");
  }

  @Test
  void aLookupByAWiderKeySaysWhatToCast() {
    server.addTable("shop.users", "id int", "");

    assertThat(
            failure(
                "SELECT * FROM (SELECT CAST(n AS BIGINT) AS n, PROCTIME() AS t FROM (VALUES (1), (2)) AS v (n)) AS l JOIN users FOR SYSTEM_TIME AS OF l.t AS r ON l.n = r.id"))
        .contains("CAST the other side");
  }
}
