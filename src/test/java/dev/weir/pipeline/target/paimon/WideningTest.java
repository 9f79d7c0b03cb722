package dev.weir.pipeline.target.paimon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.pipeline.table.TableSchema;
import dev.weir.pipeline.target.TargetTable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.TimestampData;
import org.apache.paimon.casting.CastExecutor;
import org.apache.paimon.casting.CastExecutors;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.predicate.PredicateBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Paimon casts old files as it reads them, in a zone that is not UTC here. */
class WideningTest extends SinkFixture {
  private static final TimeZone MACHINE = TimeZone.getDefault();

  /** An hour that the zone has twice. */
  private static final Instant INSTANT = Instant.parse("2026-11-01T05:30:00.123456Z");

  /** A time that the zone skips. */
  private static final LocalDateTime LOCAL = LocalDateTime.parse("2026-03-08T02:30:00.120");

  private record Case(String from, Object value, String to, String read) {}

  private static final List<Case> CASES =
      List.of(
          new Case("TINYINT", Byte.MIN_VALUE, "SMALLINT", "-128"),
          new Case("SMALLINT", Short.MAX_VALUE, "INT", "32767"),
          new Case("INT", Integer.MIN_VALUE, "BIGINT", "-2147483648"),
          new Case("INT", Integer.MAX_VALUE, "DOUBLE", "2.147483647E9"),
          new Case("INT", Integer.MAX_VALUE, "DECIMAL(12, 2)", "2147483647.00"),
          new Case("BIGINT", Long.MIN_VALUE, "DECIMAL(21, 2)", "-9223372036854775808.00"),
          new Case(
              "BIGINT",
              Long.MAX_VALUE,
              "DECIMAL(38, 19)",
              "9223372036854775807.0000000000000000000"),
          new Case(
              "DECIMAL(18, 2)",
              decimal("9999999999999999.99"),
              "DECIMAL(30, 5)",
              "9999999999999999.99000"),
          new Case("FLOAT", 0.1f, "DOUBLE", "0.10000000149011612"),
          new Case("CHAR(2)", "ab", "VARCHAR(5)", "ab"),
          new Case("VARCHAR(2)", "日本", "STRING", "日本"),
          new Case("VARBINARY(2)", new byte[] {0, -1}, "BYTES", "[0, -1]"),
          new Case(
              "DATE",
              (int) LocalDate.parse("1582-10-10").toEpochDay(),
              "TIMESTAMP(3)",
              "1582-10-10T00:00"),
          new Case(
              "TIMESTAMP(3)",
              TimestampData.fromLocalDateTime(LOCAL),
              "TIMESTAMP(9)",
              "2026-03-08T02:30:00.120"),
          new Case(
              "TIMESTAMP_LTZ(6)",
              TimestampData.fromInstant(INSTANT),
              "TIMESTAMP_LTZ(9)",
              "2026-11-01T05:30:00.123456"),
          new Case("BOOLEAN", true, "STRING", "true"),
          new Case("BIGINT", 9007199254740993L, "STRING", "9007199254740993"),
          new Case("DECIMAL(12, 12)", decimal("0.000000000001"), "STRING", "0.000000000001"),
          new Case("FLOAT", 0.1f, "STRING", "0.1"),
          new Case("DOUBLE", 1.0E-300, "STRING", "1.0E-300"),
          new Case("DATE", -1, "STRING", "1969-12-31"),
          new Case("TIME(3)", 3_723_040, "STRING", "01:02:03.04"),
          new Case(
              "TIMESTAMP(3)",
              TimestampData.fromLocalDateTime(LOCAL),
              "STRING",
              "2026-03-08 02:30:00.120"),
          new Case(
              "TIMESTAMP(9)",
              TimestampData.fromLocalDateTime(LocalDateTime.parse("1969-12-31T23:59:59.000000001")),
              "STRING",
              "1969-12-31 23:59:59.000000001"));

  @BeforeAll
  static void leaveUtc() {
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
  }

  @AfterAll
  static void returnToTheMachinesZone() {
    TimeZone.setDefault(MACHINE);
  }

  @Test
  void everyValueSurvivesAndIsFoundByAFilter() throws Exception {
    TargetTable table = create("all", List.of(), Map.of(), columns(Case::from));
    try (SinkJob job = start(1, null)) {
      job.send(0, table, row(CASES.stream().map(Case::value).toArray()));
      job.stop();
    }
    store.alter(table.id(), fields(columns(Case::to)));
    Object[] values = values(table).get(0);
    assertThat(Stream.of(values).map(SinkFixture::text))
        .containsExactlyElementsOf(CASES.stream().map(Case::read).toList());
    PredicateBuilder filters = new PredicateBuilder(table(table).rowType());
    for (int i = 0; i < values.length; i++) {
      assertThat(read(table, filters.equal(i, values[i]))).as(CASES.get(i).toString()).hasSize(1);
    }
  }

  @Test
  void statisticsOfNumbersDoNotHideText() throws Exception {
    TargetTable append = create("append", List.of(), Map.of(), "id INT", "n INT");
    TargetTable keyed = create("keyed", List.of("id"), Map.of("bucket", "1"), "id INT", "n INT");
    try (SinkJob job = start(1, null)) {
      Stream.of(append, keyed)
          .forEach(table -> job.send(0, table, row(1, 2), row(2, 9), row(3, 10)));
      job.stop();
    }
    for (TargetTable table : List.of(append, keyed)) {
      store.alter(table.id(), fields("n STRING"));
      PredicateBuilder filters = new PredicateBuilder(table(table).rowType());
      assertThat(read(table, filters.equal(1, BinaryString.fromString("9")))).contains("2 9");
      assertThat(read(table, filters.greaterThan(1, BinaryString.fromString("5")))).contains("2 9");
      assertThat(read(table, filters.lessThan(1, BinaryString.fromString("11")))).contains("3 10");
    }
  }

  @Test
  void instantsThatBecomeTextKeepTheirInstantAndAreRewritten() throws Exception {
    List<TargetTable> tables =
        List.of(
            create("append", List.of(), Map.of(), "id INT", "at TIMESTAMP_LTZ(6)"),
            create("keyed", List.of("id"), Map.of(), "id INT", "at TIMESTAMP_LTZ(6)"),
            create(
                "vectors",
                List.of("id"),
                Map.of("deletion-vectors.enabled", "true"),
                "id INT",
                "at TIMESTAMP_LTZ(6)"));
    TimestampData at = TimestampData.fromInstant(INSTANT);
    try (SinkJob job = start(1, null)) {
      tables.forEach(table -> job.send(0, table, row(1, at)));
      job.checkpoint();
      for (TargetTable table : tables) {
        await().until(() -> read(table).size() == 1);
        job.send(0, table, row(2, at));
        TargetTable wide = store.alter(table.id(), fields("at STRING"));
        assertThat(read(table)).containsExactly("1 " + INSTANT);
        job.send(0, wide, row(3, "never"));
        job.send(0, table, row(4, at));
      }
      job.stop();
    }
    for (TargetTable table : tables) {
      assertThat(read(table))
          .containsExactlyInAnyOrder("1 " + INSTANT, "2 " + INSTANT, "3 never", "4 " + INSTANT);
      assertThat(files(table)).as(table.id().toString()).allMatch(file -> file.schemaId() == 1);
    }
    assertThat(
            CastExecutors.resolveToString(
                org.apache.paimon.types.DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(0)))
        .as("the cast that names partitions")
        .extracting(cast -> castOf(cast, Timestamp.fromEpochMillis(0)))
        .hasToString("1969-12-31 19:00:00");
  }

  @Test
  void widensInsideRowsAndArrays() throws Exception {
    TargetTable table =
        create("nested", List.of(), Map.of(), "r ROW<a INT>", "list ARRAY<ROW<b INT>>");
    try (SinkJob job = start(1, null)) {
      job.send(0, table, row(row(1), new GenericArrayData(new Object[] {row(2)})));
      job.stop();
    }
    var wider = fields("r ROW<a STRING, z INT>", "list ARRAY<ROW<b BIGINT, c STRING>>");
    assertThat(store.alter(table.id(), wider).schema().rowType())
        .isEqualTo(TableSchema.of(wider, List.of()).rowType());
    assertThat(store.alter(table.id(), wider).version()).as("nothing more to change").isEqualTo(1);
    Object[] values = values(table).get(0);
    assertThat(((InternalRow) values[0]).getString(0)).hasToString("1");
    assertThat(((InternalArray) values[1]).getRow(0, 2).getLong(0)).isEqualTo(2);
  }

  @SuppressWarnings("unchecked")
  private static Object castOf(CastExecutor<?, ?> cast, Object value) {
    return ((CastExecutor<Object, Object>) cast).cast(value);
  }

  private static String[] columns(Function<Case, String> type) {
    return IntStream.range(0, CASES.size())
        .mapToObj(i -> "c" + i + " " + type.apply(CASES.get(i)))
        .toArray(String[]::new);
  }

  private static DecimalData decimal(String digits) {
    BigDecimal value = new BigDecimal(digits);
    return DecimalData.fromBigDecimal(
        value, Math.max(value.precision(), value.scale()), value.scale());
  }
}
