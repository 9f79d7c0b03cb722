package dev.weir.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.connector.kafka.KafkaCatalog;
import dev.weir.schema.Message;
import dev.weir.schema.RandomMessages;
import dev.weir.schema.ReferenceDecoding;
import dev.weir.schema.TableColumn;
import dev.weir.schema.TableLayout;
import dev.weir.sql.Quoting;
import dev.weir.testing.SqlTest;
import dev.weir.testing.TestSql;
import dev.weir.testing.TestSql.Result;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PushdownTest extends SqlTest {
  private static final long EPOCH = 1_700_000_000_000L;
  private static final Map<String, String> KEPT = Map.of("retention.ms", "-1");
  private static final DateTimeFormatter LOCAL =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS").withZone(ZoneId.of("Asia/Kolkata"));

  private record Condition(String sql, Predicate<Message> holds) {}

  @ParameterizedTest
  @ValueSource(longs = {11, 12, 13, 14, 15, 16})
  void anyColumnsAndPredicatesGiveTheRowsOfAPlainDecoding(long seed) {
    Random random = new Random(seed * 7919);
    RandomMessages maker = new RandomMessages(random);
    String t = TestSql.emptyTopic(3, KEPT);
    // Timestamps do not rise with offsets.
    List<Message> messages =
        IntStream.range(0, 240)
            .mapToObj(i -> maker.message(i % 3, i / 3, EPOCH + i / 3 + random.nextInt(20)))
            .toList();
    broker.send(
        messages.stream()
            .map(
                m ->
                    new ProducerRecord<>(
                        t, m.partition(), m.timestamp(), bytes(m.key()), bytes(m.value())))
            .toList());
    TestSql.workspace()
        .catalogs()
        .choices()
        .save(
            "k",
            t,
            Map.of(
                "max.fetch.records", "6",
                "value.json.infer-schema.flatten-nested-columns.enable",
                    String.valueOf(seed % 2 == 0),
                "value.json.infer-schema.nested-as-row", String.valueOf(seed % 3 == 0)));
    sql.run("SET 'table.local-time-zone' = 'Asia/Kolkata'");

    for (int query = 0; query < 10; query++) {
      List<String> names =
          new ArrayList<>(layout(t).columns().stream().map(TableColumn::name).toList());
      Collections.shuffle(names, random);
      names = names.subList(0, 1 + random.nextInt(Math.min(6, names.size())));
      Condition where = condition(random, 2);
      String statement =
          "SELECT %s FROM %s WHERE %s"
              .formatted(
                  names.stream().map(Quoting::name).collect(Collectors.joining(", ")),
                  t,
                  where.sql);

      Result result = sql.run(statement);

      TableLayout layout = layout(t);
      List<TableColumn> columns =
          names.stream().map(name -> layout.column(name).orElseThrow()).toList();
      assertThat(
              result.values.stream()
                  .map(row -> ReferenceDecoding.canonical(row.values().toArray())))
          .as(statement)
          .containsExactlyInAnyOrderElementsOf(
              messages.stream()
                  .filter(where.holds)
                  .flatMap(m -> ReferenceDecoding.rows(m, layout, columns).stream())
                  .toList());
    }
  }

  private static Condition condition(Random random, int depth) {
    if (depth > 0 && random.nextInt(3) > 0) {
      Condition left = condition(random, depth - 1);
      Condition right = condition(random, depth - 1);
      return switch (random.nextInt(5)) {
        case 0 -> new Condition("NOT (" + left.sql + ")", left.holds.negate());
        case 1, 2 ->
            new Condition("(" + left.sql + " OR " + right.sql + ")", left.holds.or(right.holds));
        default ->
            new Condition("(" + left.sql + " AND " + right.sql + ")", left.holds.and(right.holds));
      };
    }
    int n = random.nextInt(90) - 3;
    String local = LOCAL.format(Instant.ofEpochMilli(EPOCH + n));
    return switch (random.nextInt(7)) {
      case 0 -> compare(random, "`partition`", "" + n % 4, m -> m.partition() - n % 4);
      case 1 -> compare(random, "`offset`", "" + n, m -> m.offset() - n);
      case 2 ->
          compare(random, "`offset`", Math.abs(n) + ".5", m -> 2 * (m.offset() - Math.abs(n)) - 1);
      case 3 ->
          compare(
              random,
              "`timestamp`",
              "TO_TIMESTAMP_LTZ(" + (EPOCH + n) + ", 3)",
              m -> m.timestamp() - EPOCH - n);
      case 4 ->
          compare(
              random, "`timestamp`", "TIMESTAMP '" + local + "'", m -> m.timestamp() - EPOCH - n);
      case 5 ->
          new Condition(
              "`offset` IN (3, 9, " + n + ")",
              m -> m.offset() == 3 || m.offset() == 9 || m.offset() == n);
      default ->
          new Condition("`offset` BETWEEN 20 AND " + n, m -> m.offset() >= 20 && m.offset() <= n);
    };
  }

  private static Condition compare(
      Random random, String column, String literal, ToLongFunction<Message> difference) {
    String operator = List.of("=", "<", "<=", ">", ">=", "<>").get(random.nextInt(6));
    boolean mirrored = random.nextBoolean();
    return new Condition(
        String.join(" ", mirrored ? literal : column, operator, mirrored ? column : literal),
        message ->
            operator.contains(
                "<=>"
                    .substring(
                        1 + Long.signum(difference.applyAsLong(message)) * (mirrored ? -1 : 1))
                    .substring(0, 1)));
  }

  @Test
  void seeksAndLimitsReadLittle() {
    String t = TestSql.emptyTopic(2, KEPT);
    byte[] value = TestSql.json("{'kind':'view','padding':'" + "x".repeat(200) + "'}");
    broker.send(
        IntStream.range(0, 400_000)
            .mapToObj(i -> new ProducerRecord<byte[], byte[]>(t, i % 2, EPOCH + i, null, value))
            .toList());
    sql.run("SET 'table.local-time-zone' = 'Asia/Kolkata'");
    String late = LOCAL.format(Instant.ofEpochMilli(EPOCH + 399_990));

    assertReads(
        "SELECT * FROM %s WHERE `partition` = 1 AND `offset` BETWEEN 5000 AND 5099", t, 100, 100);
    assertReads("SELECT * FROM %s WHERE `offset` IN (7, 9)", t, 4, 6);
    assertReads(
        "SELECT * FROM %s WHERE `timestamp` >= TO_TIMESTAMP_LTZ(" + (EPOCH + 399_990) + ", 3)",
        t,
        10,
        10);
    assertReads("SELECT * FROM %s WHERE `timestamp` >= TIMESTAMP '" + late + "'", t, 10, 10);
    assertReads("SELECT * FROM %s WHERE `timestamp` >= '" + late + "'", t, 10, 10);
    assertReads("SELECT * FROM %s LIMIT 10", t, 10, 20);
    assertReads("SELECT * FROM %s WHERE value_kind = 'view' LIMIT 10", t, 10, 399_999);
  }

  @Test
  void passingOverMessagesByTheirBytesMissesNoSpelling() {
    String t = TestSql.emptyTopic(1, Map.of());
    broker.send(
        List.of(
            TestSql.record(
                t, 0, "{'k':'café'}", "{'s':'a/b c','id':12345678900,'o':{ 'x' : [ 1 , 'y z' ] }}"),
            TestSql.record(t, 0, "{'k':'caf\\u00e9'}", "{'s':'\\u0061\\/b c','id':1,'o':'x'}"),
            TestSql.record(t, 0, null, "[{'s':7.50},{'s':'other','id':2}]"),
            TestSql.record(t, 0, "{'k':'tea'}", "{'note':'a/b c 12345678900','id':3}")));
    String offsets = "SELECT `offset` FROM %s WHERE ";

    assertThat(sql.rows(offsets + "value_s = 'a/b c'", t)).containsExactly("0", "1");
    assertThat(sql.rows(offsets + "'7.50' = value_s", t)).containsExactly("2");
    assertThat(sql.rows(offsets + "value_s IN ('other', 'a/b c', 'a longer one')", t))
        .containsExactly("0", "1", "2");
    assertThat(sql.rows(offsets + "value_s = 'other' OR value_id = 3", t))
        .containsExactly("2", "3");
    assertThat(sql.rows(offsets + "value_s = 'other' OR key_k = 'tea'", t))
        .containsExactly("2", "3");
    assertThat(sql.rows(offsets + "value_s NOT LIKE 'a%'", t)).containsExactly("2", "2");
    assertThat(sql.rows(offsets + "key_k LIKE '_afé'", t)).containsExactly("0", "1");
    assertThat(sql.rows(offsets + "value_o LIKE '%\":[1,\"y z\"]%'", t)).containsExactly("0");
    assertThat(sql.rows("EXPLAIN " + offsets + "value_s = 'x'", t).get(0))
        .contains("filter=[=(value_s");
    String fresh = TestSql.topic("{'id':12345678900}", "{'id':1}");
    sql.run("DESCRIBE %s", fresh);
    TestSql.send(fresh, "{'id':1234.56789e7}");
    assertThat(sql.rows(offsets + "value_id = 12345678900", fresh)).containsExactly("0", "2");
  }

  @Test
  void twoReadsOfOneTopicKeepTheirOwnFilters() {
    String t = TestSql.topic("{'a':5,'n':0,'z':7}", "{'a':5,'n':1,'z':8}", "{'a':6,'n':2,'z':9}");

    assertThat(sql.rows("SELECT value_z FROM %s UNION ALL SELECT value_n FROM %s", t))
        .containsExactlyInAnyOrder("7", "8", "9", "0", "1", "2");
    assertThat(
            sql.rows(
                "SELECT value_n FROM %s WHERE `offset` = 0 UNION ALL SELECT value_n FROM %s WHERE `offset` = 2 UNION ALL SELECT COUNT(*) FROM %s",
                t))
        .containsExactlyInAnyOrder("0", "2", "3");
    assertThat(
            sql.rows(
                "SELECT (SELECT COUNT(*) FROM (SELECT * FROM %s LIMIT 1)), (SELECT COUNT(*) FROM %s)",
                t))
        .containsExactly("1|3");
  }

  private void assertReads(String query, String topic, int rows, long mostMessages) {
    Result result = sql.run(query, topic);
    assertThat(result.values).as(query).hasSize(rows);
    assertThat(result.messagesRead).as(query).isBetween((long) rows, mostMessages);
  }

  private static TableLayout layout(String topic) {
    return ((KafkaCatalog) TestSql.workspace().catalogs().open("k")).topic(topic).layout();
  }

  private static byte[] bytes(ByteBuffer part) {
    return part == null ? null : Message.bytes(part);
  }
}
